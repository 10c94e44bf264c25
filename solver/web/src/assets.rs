//! The style sheet, the scripts and the icon.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::{IntoResponse, Response};

const STYLE: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/game.css"),
    include_str!("../assets/players.css"),
    include_str!("../assets/connect4.css"),
    include_str!("../assets/review.css"),
    include_str!("../assets/learn.css"),
    include_str!("../assets/crab.css"),
    include_str!("../assets/editor.css"),
    include_str!("../assets/landscape.css"),
);
const SCRIPTS: [(&str, &str); 7] = [
    ("app.js", include_str!("../assets/app.js")),
    ("editor.js", include_str!("../assets/editor.js")),
    ("game.js", include_str!("../assets/game.js")),
    ("keep.js", include_str!("../assets/keep.js")),
    ("leaks.js", include_str!("../assets/leaks.js")),
    ("learn.js", include_str!("../assets/learn.js")),
    ("puzzle.js", include_str!("../assets/puzzle.js")),
];
const ICON: &str = include_str!("../assets/icon.svg");

/// Part of each asset's URL, so that a browser may keep the asset for good.
pub(crate) static VERSION: LazyLock<u32> = LazyLock::new(|| {
    let scripts = SCRIPTS.map(|(_, text)| text).concat();
    crc32fast::hash([STYLE, &scripts, ICON].concat().as_bytes())
});

pub(crate) fn file(name: &str) -> Option<Response> {
    let (kind, text) = match name {
        "style.css" => ("text/css; charset=utf-8", STYLE),
        "icon.svg" => ("image/svg+xml", ICON),
        _ => ("text/javascript; charset=utf-8", SCRIPTS.iter().find(|(own, _)| *own == name)?.1),
    };
    Some(
        ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=31536000, immutable")], text)
            .into_response(),
    )
}
