//! Finds the line of a value by parsing up to it and failing there: RON gives a position only with
//! an error.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Step, options, same_name};

/// The line of the value at `path` or, if a default supplied it, of the nearest value around it.
pub(super) fn line(text: &str, path: &[Step]) -> Option<usize> {
    (0..=path.len()).rev().find_map(|depth| {
        let stop = options().from_str_seed(text, Seek(&path[..depth])).err()?;
        matches!(stop.code, ron::Error::Message(_)).then_some(stop.span.end.line)
    })
}

struct Seek<'a>(&'a [Step]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        match self.0 {
            [] => Err(D::Error::custom("found")),
            _ => value.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or fields")
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.deserialize(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if let [Step::Index(index), rest @ ..] = self.0 {
            for _ in 0..*index {
                list.next_element::<IgnoredAny>()?;
            }
            list.next_element_seed(Seek(rest))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        if let [Step::Name(name), rest @ ..] = self.0 {
            while let Some(found) = fields.next_key_seed(IsNamed(name))? {
                if found {
                    return fields.next_value_seed(Seek(rest));
                }
                fields.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

struct IsNamed<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for IsNamed<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<bool, D::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for IsNamed<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<bool, E> {
        Ok(same_name(name, self.0))
    }
}
