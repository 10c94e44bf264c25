//! The embedded templates. Every value that is put into them is escaped.

use std::sync::LazyLock;

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use fourfold::connect4::sized::Notation;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, filters, functions, tests};

use crate::assets;
use crate::position::notation_title;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = with_used_builtins();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_global("assets_version", *assets::VERSION);
    let notations = Notation::ALL.iter().map(|&each| [each.name(), notation_title(each)]);
    environment.add_global("notations", Value::from_serialize(notations.collect::<Vec<_>>()));
    let templates = embedded![
        "base.html",
        "panel.html",
        "problem.html",
        "help.html",
        "connect4/board.html",
        "connect4/course.html",
        "connect4/editor.html",
        "connect4/explain.html",
        "connect4/game.html",
        "connect4/games.html",
        "connect4/learning.html",
        "connect4/lesson.html",
        "connect4/paste.html",
        "connect4/plan.html",
        "connect4/puzzle.html",
        "connect4/retry.html",
        "connect4/review.html",
        "crab/board.html",
        "crab/editor.html",
        "crab/game.html",
        "crab/shapes.html",
    ];
    for (name, source) in templates {
        environment.add_template(name, source).expect("the embedded templates are valid");
    }
    environment
});

/// With all of them, a browser would have tens of kilobytes more to download.
fn with_used_builtins() -> Environment<'static> {
    let mut environment = Environment::empty();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    macro_rules! add_filters {
        ($($name:ident),*) => { $(environment.add_filter(stringify!($name), filters::$name);)* };
    }
    add_filters!(abs, capitalize, join, length, lines, list, lower, max, min);
    add_filters!(rejectattr, replace, round, safe, selectattr, trim);
    environment.add_test("divisibleby", tests::is_divisibleby);
    environment.add_test("none", tests::is_none);
    environment.add_test("string", tests::is_string);
    environment.add_function("range", functions::range);
    environment
}

pub(super) fn render(name: &str, status: StatusCode, page: &Value) -> Response {
    match TEMPLATES.get_template(name).and_then(|template| template.render(page)) {
        Ok(html) => (status, Html(html)).into_response(),
        Err(error) => {
            (StatusCode::INTERNAL_SERVER_ERROR, format!("cannot draw the page: {error:#}")).into_response()
        }
    }
}
