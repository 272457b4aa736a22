//! Builder's strategy as SVG or TikZ.

use super::{Online, check_letters, stopped};
use crate::draw::{PictureFiles, Pictures};
use crate::json::{self, Version};
use crate::{Context, Error, Partial};
use ramsey_play::picture::{Options, strategy_picture};
use ramsey_rules::OnlineGame;
use ramsey_search::online::{MOST_CASES, Task, solve};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Instant;

#[derive(Serialize)]
pub struct Figure {
    version: Version,
    #[serde(flatten, serialize_with = "json::online_game")]
    game: OnlineGame,
    rounds: Option<usize>,
    panels: usize,
    #[serde(flatten)]
    pub pictures: Pictures,
}

/// `paths` are those of the SVG and of the TikZ.
pub fn draw(
    game: OnlineGame,
    paths: [Option<PathBuf>; 2],
    options: &Options,
    context: &Context,
) -> Result<Figure, Error> {
    context.run(|run| {
        if let Some(color) = game.complete_color() {
            return Err(Error::refused(format!("{color} already holds its target, so there is no strategy to draw")));
        }
        check_letters(&game)?;
        let (files, began) = (PictureFiles::create(paths, context)?, Instant::now());
        let findings = solve(Task { game: &game, certificate: None, checkpoint: None, strategy: true }, run)?;
        let found = Online::new(&game, &findings, began);
        if let Some(stop) = findings.stop {
            return Err(stopped(stop).after(Partial::Bounded(found.into()), None));
        }
        let root = findings.strategy.ok_or_else(|| match found.rounds {
            None => Error::refused(format!("{}, so Builder has no strategy to draw", found.summary())),
            Some(_) => Error::refused(format!("the strategy has over {MOST_CASES} cases: draw it from a later start")),
        })?;
        let (scene, panels) = strategy_picture(&root, &format!("{game}: {}", found.summary()), options);
        Ok(Figure {
            version: Version,
            game: game.clone(),
            rounds: found.rounds,
            panels,
            pictures: files.write(&scene)?,
        })
    })
}
