//! The learning file on disk. Trouble with it is told to the user, and never stops a game.

use crate::cli::failure::Kind;
use crate::cli::files;
use ramsey_play::{LearningFile, LearningFileError, Memory};
use ramsey_rules::Game;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Learning {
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

impl Learning {
    pub fn new(path: Option<PathBuf>, is_wanted: bool, game: &Game) -> Learning {
        let is_named = path.is_some();
        let path = path.or_else(default_path).filter(|_| is_wanted);
        Learning { path, is_named, flags: game.flags(), saved: Memory::default(), messages: Vec::new() }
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
        match files::write_bytes(path, file.to_text()) {
            Ok(()) => self.saved = memory.clone(),
            Err(failure) => self.give_up(&failure.message),
        }
    }

    fn read(&mut self) -> Option<LearningFile> {
        let path = self.path.clone()?;
        if !path.exists() {
            return Some(LearningFile::default());
        }
        let read = path.is_file().then(|| files::read_text(&path).map(|text| LearningFile::read(&text)));
        let trouble = match read {
            Some(Ok(Ok(file))) => {
                files::release(&path);
                return Some(file);
            }
            Some(Ok(Err(LearningFileError::Damaged(cause)))) => return self.set_aside(&path, &cause),
            Some(Err(failure)) if failure.kind == Kind::Input => return self.set_aside(&path, "it is not text"),
            Some(Ok(Err(later))) => format!("{}: {later}", path.display()),
            Some(Err(failure)) => failure.message,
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
        files::release(path);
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
    let variable = |name: &str| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let in_home = || env::home_dir().map(|home| home.join(".local").join("share"));
    let folder =
        variable("XDG_DATA_HOME").or_else(|| variable("APPDATA").filter(|_| cfg!(windows))).or_else(in_home)?;
    Some(folder.join("ramsey").join("learning.json"))
}
