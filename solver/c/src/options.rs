//! From the JSON that `fourfold_new` is given to the app that answers.

use std::fmt::Display;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use fourfold::connect4::sized::{Book, Rules, Solver};
use fourfold::crab::{self, Table};
use fourfold::parse_time;
use fourfold_web::{InPlace, MemoryShares, Settings};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure::Failure;

const NAMES: [&str; 10] = [
    "size",
    "connect",
    "threads",
    "memory",
    "time_limit",
    "move_time",
    "books",
    "crab_table",
    "no_book",
    "mmap",
];

/// Read one by one, so that an error can name its option.
struct Options(Map<String, Value>);

pub(crate) fn read(json: &str) -> Result<InPlace, Failure> {
    let options = Options::parse(json)?;
    let rules = options.rules()?;
    let shares = MemoryShares::of(options.memory()?, rules);
    let mut settings = Settings::default();
    settings.set_rules(rules);
    settings.monte_carlo_memory = shares.monte_carlo;
    settings.time_limit = options.time("time_limit")?.unwrap_or(settings.time_limit);
    if let Some(time) = options.time("move_time")? {
        (settings.move_time, settings.is_move_time_strict) = (time, true);
    }

    let mut builder = Solver::builder().books(options.books()?);
    if let Some(threads) = options.get("threads")? {
        builder = builder.threads(threads);
    }
    let builder = builder.memory(shares.standard).other_sizes_memory(shares.other_rules);
    let connect4 = builder.build().map_err(Failure::failed)?;
    settings.searches = NonZero::new(connect4.threads()).unwrap_or(settings.searches);

    let crab = crab::Solver::builder().threads(1).memory(shares.crab).build().map_err(Failure::failed)?;
    let crab = crab.with_tables(options.crab_tables()?).map_err(Failure::failed)?;
    Ok(InPlace::new(connect4, crab, settings))
}

impl Options {
    fn parse(json: &str) -> Result<Self, Failure> {
        let given: Map<_, _> = serde_json::from_str(json)
            .map_err(|cause| Failure::bad("options", format_args!("they are not a JSON object: {cause}")))?;
        match given.keys().find(|name| !NAMES.contains(&name.as_str())) {
            Some(name) => {
                Err(Failure::bad("options", format_args!("{name:?} is none of {}", NAMES.join(", "))))
            }
            None => Ok(Self(given)),
        }
    }

    /// A null counts as absent.
    fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Failure> {
        let value = self.0.get(name).cloned().unwrap_or_default();
        serde_json::from_value(value).map_err(|cause| Failure::bad(name, cause))
    }

    fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        // A number is read as its digits, so a time without a unit gets the advice of its parser.
        let text = match self.0.get(name) {
            Some(Value::Number(number)) => Some(number.to_string()),
            _ => self.get::<String>(name)?,
        };
        text.map(|text| parse(&text)).transpose().map_err(|cause| Failure::bad(name, cause))
    }

    fn flag(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    fn time(&self, name: &str) -> Result<Option<Duration>, Failure> {
        self.parsed(name, parse_time)
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let board: Rules = self.parsed("size", str::parse)?.unwrap_or_default();
        let connect = self.get("connect")?.unwrap_or(board.connect());
        board.with_connect(connect).map_err(|cause| Failure::bad("connect", cause))
    }

    fn memory(&self) -> Result<u64, Failure> {
        let least = ByteSize(MemoryShares::MIN);
        let parse = |text: &str| match text.parse::<ByteSize>() {
            Ok(size) if size >= least => Ok(size.0),
            Ok(size) => Err(format!("{size} is too little; give at least {least}")),
            Err(_) => Err("write a number of bytes, or a size such as \"64MiB\"".to_owned()),
        };
        Ok(self.parsed("memory", parse)?.unwrap_or(MemoryShares::DEFAULT))
    }

    fn books(&self) -> Result<Vec<Book>, Failure> {
        let open = if self.flag("mmap")? { Book::map } else { Book::open };
        let paths: Vec<PathBuf> = self.get("books")?.unwrap_or_default();
        let built_in = if self.flag("no_book")? { &[] } else { fourfold_tables::BOOKS };
        let books = paths.into_iter().map(open).chain(built_in.iter().copied().map(Book::from_static));
        books.collect::<Result<_, _>>().map_err(Failure::failed)
    }

    fn crab_tables(&self) -> Result<Vec<Table>, Failure> {
        let open = if self.flag("mmap")? { Table::map } else { Table::open };
        let given = self.get::<PathBuf>("crab_table")?.map(open);
        let built_in = (!self.flag("no_book")?).then(|| Table::from_static(fourfold_tables::CRAB));
        [given, built_in].into_iter().flatten().collect::<Result<_, _>>().map_err(Failure::failed)
    }
}
