//! The learning file on disk. Trouble with it is told to the user, and never stops a game.

use crate::{Context, ErrorKind};
use etcetera::BaseStrategy;
use ramsey_play::{LearningFile, LearningFileError, Memory};
use ramsey_rules::Game;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Learning<'a> {
    context: &'a Context,
    /// `None` once nothing is to be kept.
    path: Option<PathBuf>,
    /// A file that the user named may be another of theirs, so only the default one is ever set aside.
    is_named: bool,
    flags: String,
    /// What the file holds for this game, as far as is known.
    saved: Memory,
    /// For the user, not yet shown.
    pub messages: Vec<String>,
}

impl<'a> Learning<'a> {
    pub fn new(path: Option<PathBuf>, is_wanted: bool, game: &Game, context: &'a Context) -> Learning<'a> {
        let is_named = path.is_some();
        let path = path.or_else(default_path).filter(|_| is_wanted);
        Learning { context, path, is_named, flags: game.flags(), saved: Memory::default(), messages: Vec::new() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn load(&mut self) -> Memory {
        self.saved = self.read().and_then(|mut file| file.games.remove(&self.flags)).unwrap_or_default();
        self.saved.clone()
    }

    /// Reads the file again first, to keep what other games have added to it since.
    pub fn save(&mut self, memory: &Memory) {
        if *memory == self.saved {
            return;
        }
        let (Some(mut file), Some(path)) = (self.read(), &self.path) else { return };
        file.games.entry(self.flags.clone()).or_default().take_changes(&self.saved, memory);
        match self.context.create(path).and_then(|output| output.write(file.to_text())) {
            Ok(()) => self.saved = memory.clone(),
            Err(error) => self.give_up(&error.to_string()),
        }
    }

    fn read(&mut self) -> Option<LearningFile> {
        let path = self.path.clone()?;
        if !path.exists() {
            return Some(LearningFile::default());
        }
        let read = path.is_file().then(|| self.context.read_text(&path).map(|text| LearningFile::read(&text)));
        let trouble = match read {
            Some(Ok(Ok(file))) => {
                self.context.release(&path);
                return Some(file);
            }
            Some(Ok(Err(LearningFileError::Damaged(cause)))) => return self.set_aside(&path, &cause),
            Some(Err(error)) if error.kind() == ErrorKind::Input => return self.set_aside(&path, "it is not text"),
            Some(Ok(Err(later))) => format!("{}: {later}", path.display()),
            Some(Err(error)) => error.to_string(),
            None => format!("{}: it is not a file", path.display()),
        };
        self.give_up(&trouble);
        None
    }

    fn set_aside(&mut self, path: &Path, cause: &str) -> Option<LearningFile> {
        let aside = |copy: u64| {
            let mut name = path.as_os_str().to_owned();
            name.push(format!(".damaged-{copy}"));
            PathBuf::from(name)
        };
        let cause = cause.replace(char::is_control, " ");
        if self.is_named {
            self.give_up(&format!("{} is no learning file, or is damaged ({cause})", path.display()));
            return None;
        }
        let kept = (1..).map(aside).find(|name| !name.exists())?;
        let damage = format!("{} is damaged ({cause})", path.display());
        self.context.release(path);
        if let Err(error) = fs::rename(path, &kept) {
            self.give_up(&format!("{damage}, and cannot be set aside: {error}"));
            return None;
        }
        self.messages.push(format!("{damage}. It is kept as {}, and learning starts afresh.", kept.display()));
        Some(LearningFile::default())
    }

    fn give_up(&mut self, trouble: &str) {
        self.path = None;
        self.messages.push(format!("{trouble}. It is left as it is, and the computer learns only until you quit."));
    }
}

fn default_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ramsey").join("learning.json"))
}
