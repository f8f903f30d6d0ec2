//! A serde adapter that respells each field, variant and boolean as its type spells it, in the one
//! pass of the parser. It cannot see into untagged or flattened types, so content files use none.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::same_name;

type Names = &'static [&'static str];

/// Wraps each of serde's roles in turn, carrying the names that the next identifier may be.
pub(super) struct AnyCase<T>(T, Names);

impl<T> AnyCase<T> {
    pub(super) fn new(inner: T) -> Self {
        AnyCase(inner, &[])
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for AnyCase<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(AnyCase(inner, self.1))
    }
}

/// Passes methods on to the wrapped deserializer, with the visitor that the closure makes.
macro_rules! forward {
    (|$this:ident, $visitor:ident| $made:expr; $($method:ident($($arg:ident: $kind:ty),*))+) => {$(
        fn $method<V: Visitor<'de>>($this, $($arg: $kind,)* $visitor: V) -> Result<V::Value, D::Error> {
            $this.0.$method($($arg,)* $made)
        }
    )+};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<D> {
    type Error = D::Error;

    forward! { |self, visitor| visitor;
        deserialize_any() deserialize_ignored_any() deserialize_char() deserialize_str()
        deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_f32()
        deserialize_f64() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_unit()
        deserialize_unit_struct(name: &'static str)
    }
    forward! { |self, visitor| AnyCase(visitor, self.1);
        deserialize_identifier() deserialize_option() deserialize_seq() deserialize_map()
        deserialize_newtype_struct(name: &'static str) deserialize_tuple(len: usize)
        deserialize_tuple_struct(name: &'static str, len: usize)
    }
    forward! { |self, visitor| AnyCase(visitor, names);
        deserialize_struct(name: &'static str, names: Names)
        deserialize_enum(name: &'static str, names: Names)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let word = self.0.deserialize_identifier(Truth).ok().flatten();
        visitor.visit_bool(word.ok_or_else(|| D::Error::custom("expected `true` or `false`"))?)
    }
}

struct Truth;

impl Visitor<'_> for Truth {
    type Value = Option<bool>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a boolean")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Option<bool>, E> {
        Ok(word.to_ascii_lowercase().parse().ok())
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AnyCase<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: Error>(self, typed: &str) -> Result<V::Value, E> {
        let mut names = self.1.iter().copied();
        let exact = names.clone().find(|&name| name == typed);
        self.0
            .visit_str(exact.or_else(|| names.find(|name| same_name(name, typed))).unwrap_or(typed))
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(AnyCase::new(inner))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(AnyCase::new(inner))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(AnyCase::new(inner))
    }

    fn visit_map<A: MapAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(AnyCase(inner, self.1))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(AnyCase(inner, self.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for AnyCase<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(AnyCase::new(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AnyCase<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(AnyCase(seed, self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(AnyCase::new(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for AnyCase<A> {
    type Error = A::Error;
    type Variant = AnyCase<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.0.variant_seed(AnyCase(seed, self.1))?;
        Ok((name, AnyCase::new(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for AnyCase<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(AnyCase::new(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.0.tuple_variant(len, AnyCase::new(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.struct_variant(names, AnyCase(visitor, names))
    }
}
