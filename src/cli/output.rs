//! Standard output, as text or as one JSON value.

use std::io::{self, BufWriter, Stdout, Write};

use unicode_width::UnicodeWidthStr;

pub struct Output {
    pub wants_json: bool,
    stdout: BufWriter<Stdout>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

impl Output {
    pub fn new(wants_json: bool) -> Output {
        Output { wants_json, stdout: BufWriter::new(io::stdout()) }
    }

    pub fn json(&mut self, value: serde_json::Value) -> anyhow::Result<()> {
        Ok(writeln!(self, "{value:#}")?)
    }

    /// Rows of cells in columns, each as wide on the screen as its widest cell.
    pub fn table<const N: usize>(
        &mut self,
        align: [Align; N],
        rows: &[[String; N]],
    ) -> io::Result<()> {
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).max();
        let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0));
        for row in rows {
            let cells = row.iter().zip(widths).zip(align).map(|((cell, width), align)| {
                let padding = " ".repeat(width - cell.width());
                match align {
                    Align::Left => format!("{cell}{padding}"),
                    Align::Right => format!("{padding}{cell}"),
                }
            });
            writeln!(self, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
