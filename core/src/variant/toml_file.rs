//! Reads a definition from Gorgon's TOML format.

use toml::de::{DeTable, DeValue};

use super::definition::{Definition, Setting, checked_name};
use super::problem::{MAX_MISTAKES, Origin, Problem};
use super::spelling::fold_key;
use crate::order::OrderBy;

/// The newest version of the format, named in a file by `format`.
const FORMAT: u32 = 1;

/// Reads one game, as far as its mistakes allow. It is called `default_name` unless the file has
/// a `name`.
pub(crate) fn read(text: &str, default_name: &str, origin: Origin) -> (Definition, Vec<Problem>) {
    let definition = Definition::new(default_name, origin);
    let line_starts = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
    let mut reader = Reader { text, line_starts, definition, problems: Vec::new() };
    match DeTable::parse(text) {
        Ok(table) => reader.read_table("", table.get_ref()),
        Err(error) => {
            let offset = error.span().map_or(0, |span| span.start);
            let (cause, hint) = match unquoted_at(text, offset) {
                Some((key, value)) => {
                    (format!("{value} needs quotes"), format!("write {key} = \"{value}\""))
                }
                None => (error.message().into(), "write key = \"text\", each key once".into()),
            };
            let problem = reader.origin_at(offset).problem(format!("not valid TOML: {cause}"));
            reader.problems.push(problem.hint(hint));
        }
    }
    (reader.definition, reader.problems)
}

/// The key and the value, if `offset` is within a short value that has no quotes.
fn unquoted_at(text: &str, offset: usize) -> Option<(&str, &str)> {
    let line_start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let equals = line_start + text[line_start..offset].rfind('=')?;
    let (before, after) = (&text[line_start..equals], &text[equals + 1..]);
    let ends: &[char] = if before.contains('{') { &['\n', '#', ',', '}'] } else { &['\n', '#'] };
    let value = after.split(ends).next().filter(|value| offset <= equals + 1 + value.len())?.trim();
    let key = before.rsplit(['{', ',']).next()?.trim();
    let is_bare = !value.is_empty() && !value.contains(['"', '\'', '=', '{']);
    (is_bare && key.len() + value.len() < 200).then_some((key, value))
}

struct Reader<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    definition: Definition,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn origin_at(&self, offset: usize) -> Origin {
        let line = 1 + self.line_starts.partition_point(|&start| start <= offset);
        self.definition.origin.at_line(line)
    }

    fn read_table(&mut self, prefix: &str, table: &DeTable<'_>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.order_by(|(key, _)| key.span().start);
        for (key, value) in entries {
            if self.problems.len() >= MAX_MISTAKES {
                return;
            }
            let origin = self.origin_at(key.span().start);
            let key = format!("{prefix}{}", key.get_ref());
            let result = match value.get_ref() {
                DeValue::Table(inner) => {
                    self.definition.note_table(&key, origin);
                    self.read_table(&format!("{key}."), inner);
                    Ok(())
                }
                DeValue::Array(_) => Err(origin
                    .problem(format!("{key} cannot be a list"))
                    .hint("write one string, such as \"QRBN\" or \"c3 d3\"")),
                DeValue::String(text) => self.set(&key, text, origin),
                _ => self.set(&key, &self.text[value.span()], origin),
            };
            self.problems.extend(result.err());
        }
    }

    fn set(&mut self, key: &str, value: &str, origin: Origin) -> Result<(), Problem> {
        match fold_key(key).as_str() {
            "format" if value.parse().is_ok_and(|format| (1..=FORMAT).contains(&format)) => {}
            "format" => {
                return Err(origin
                    .problem(format!("unknown format {value}"))
                    .hint(format!("this Gorgon reads formats up to {FORMAT}")));
            }
            "name" => self.definition.name = checked_name(value, &origin)?,
            "network" if value.trim().is_empty() || value.contains(char::is_control) => {
                return Err(origin
                    .problem(format!("network: \"{value}\" is not a file's name"))
                    .hint("write a path with / between its folders"));
            }
            "network" => self.definition.network = Some(value.trim().into()),
            "inherits" => {
                self.definition.parent = Some(Setting { value: value.trim().to_owned(), origin });
            }
            _ => self.definition.set(key, value, origin)?,
        }
        Ok(())
    }
}
