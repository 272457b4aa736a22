//! Replays one part of the body, as in "Claims" and "Body" of the format's specification.
//!
//! Invariant: when `proof` succeeds, the statement holds from the current position, which is left as it was.
//! When it fails, the current position is the one at fault.

use crate::claim::Statement;
use crate::error::{Result, reject, require};
use crate::game::{Edge, Game, MAX_VERTICES, Position, Rows, Turn, bit, members};
use crate::header::{Header, MAX_EDGES};
use crate::lists::Lists;
use crate::trace::{Branch, Event, Listener};
use crate::{Options, further, stream::Stream, words};

/// How much has been checked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub sections: u64,
    pub lemmas: u64,
    pub steps: u64,
}

impl Counts {
    pub fn add(&mut self, other: Counts) {
        (self.lemmas, self.steps) = (self.lemmas + other.lemmas, self.steps + other.steps);
    }
}

/// The number of the list that has the lemmas of a stage.
pub(crate) fn stage_list(game: &Game, edges: usize, turn: Turn) -> usize {
    16 + 3 * ((game.board_edges + 1) * turn.taken + edges) + turn.mover
}

/// The cell of a packed coloring: 0 if the pair is uncolored, else its color plus 1.
fn cell(coloring: &[u8], pair: usize) -> usize {
    usize::from(coloring[pair / 4] >> (2 * (pair % 4)) & 3)
}

pub(crate) struct Replay<'a, 'r> {
    pub header: &'a Header,
    pub game: &'a Game,
    pub statement: Statement,
    pub stream: &'a mut Stream<'r>,
    pub position: Position,
    pub lists: Lists,
    pub lemmas: u64,
    pub steps: u64,
    pub task: words::Task,
    /// The first move from the start after which the statement was shown.
    pub opening: Option<u64>,
    pub further: further::Memory,
    /// The number of each pair, with its ends in either order.
    pub pair_numbers: [[u16; MAX_VERTICES]; MAX_VERTICES],
    pub listener: Option<Listener>,
}

impl<'a, 'r> Replay<'a, 'r> {
    pub fn new(
        header: &'a Header,
        statement: Statement,
        stream: &'a mut Stream<'r>,
        lists: Lists,
        options: &Options,
    ) -> Self {
        let game = &header.game;
        let mut pair_numbers = [[0; MAX_VERTICES]; MAX_VERTICES];
        for (number, &(u, v)) in (0..).zip(&game.pairs) {
            (pair_numbers[u][v], pair_numbers[v][u]) = (number, number);
        }
        let (position, task) = (Position::default(), words::Task::NextLemma);
        let further = further::Memory::default();
        Replay {
            header,
            game,
            statement,
            stream,
            position,
            lists,
            lemmas: 0,
            steps: 0,
            task,
            opening: None,
            further,
            pair_numbers,
            listener: options.tracer.as_ref().map(|tracer| (*tracer.0)(statement)),
        }
    }

    /// Succeeds only if the statement holds after each of these steps from the start. `None` is the start itself.
    pub fn part(&mut self, steps: &[Option<u64>]) -> Result<()> {
        loop {
            match self.stream.number()? {
                0 => break,
                1 => self.lemma()?,
                mark => reject!("it is marked {mark}, not 1 for a lemma or 0 for the start"),
            }
        }
        self.position = self.header.start.clone();
        steps.iter().try_for_each(|&step| {
            self.task = words::Task::Start(step);
            self.traced(Branch::Whole, |this| {
                this.tell(Event::Claim { after_a_move: step.is_some() });
                if let Some(step) = step { this.chosen_move(step) } else { this.proof() }
            })
        })
    }

    /// Checks lemmas up to the end of the stream.
    pub fn section(&mut self) -> Result<()> {
        while !self.stream.has_ended() {
            require!(self.stream.number()? == 1, "it is not marked 1 for a lemma");
            self.lemma()?;
        }
        Ok(())
    }

    pub fn counts(&self) -> Counts {
        Counts { sections: 0, lemmas: self.lemmas, steps: self.steps }
    }

    /// The list of the current position's stage, and the bytes of a coloring.
    fn stage(&self) -> (usize, usize) {
        (stage_list(self.game, self.position.edges.len(), self.position.turn), self.game.pairs.len().div_ceil(4))
    }

    /// The edges that can be colored within the horizon.
    pub fn room(&self) -> usize {
        self.statement.horizon.saturating_sub(self.position.edges.len())
    }

    fn lemma(&mut self) -> Result<()> {
        let (mover, taken) = (self.stream.number()?, self.stream.number()?);
        let coloring = &mut [0; MAX_EDGES.div_ceil(4)][..self.stage().1];
        coloring.copy_from_slice(self.stream.bytes(coloring.len())?);
        require!((self.game.pairs.len()..4 * coloring.len()).all(|i| cell(coloring, i) == 0), "a spare bit is set");
        self.game.set_up(&mut self.position, |pair| cell(coloring, pair), mover, taken)?;
        self.task = words::Task::Lemma;
        self.traced(Branch::Whole, |this| this.proof().map(|()| this.tell_entry(this.stage().0, 0)))?;
        self.task = words::Task::NextLemma;
        self.lemmas += 1;
        self.lists.add(self.stage().0, coloring.len()).map(|record| record.copy_from_slice(coloring))
    }

    pub fn proof(&mut self) -> Result<()> {
        if self.position.edges.len() > self.statement.horizon {
            return self.past_the_horizon();
        }
        if let Some(loser) = self.game.ending(&self.position) {
            match self.game.scoring.map(|scoring| scoring.of(self.game, &self.position)) {
                Some(score) => require!(self.statement.allows_score(score), "the game ends with the score {score}"),
                None => require!(self.statement.allows(loser), "{}", words::ending(loser)),
            }
            return Ok(());
        }
        // Any edge leads past the horizon. That suits only the player who escapes, who then loses nothing by a stop.
        if self.room() == 0 {
            return if self.game.may_stop(self.position.turn) { self.chosen_move(2) } else { self.past_the_horizon() };
        }
        self.steps += 1;
        self.game.cancellation.try_tick()?;
        let prover = self.statement.is_prover(self.position.turn.mover);
        match self.stream.number()? {
            0 if prover => reject!("the proof lists every move, but the mover is a prover and must choose one"),
            0 => self.every_move(&Rows::default()),
            1 => self.cite_lemma(),
            step @ 3..=15 => match self.header.further_rules.iter().find(|rule| rule.step == step) {
                Some(rule) => (rule.apply)(self),
                None => reject!("step {step} belongs to no rule that the header names"),
            },
            _ if !prover => reject!("the proof chooses one move for the opponent, but must answer them all"),
            step => self.chosen_move(step),
        }
    }

    fn is_at_start(&self) -> bool {
        let (here, start) = (&self.position, &self.header.start);
        here.edges.len() == start.edges.len() && here.turn == start.turn && here.rows == start.rows
    }

    fn past_the_horizon(&self) -> Result<()> {
        require!(self.statement.allows(None), "the game goes on past {} edges", self.statement.horizon);
        Ok(())
    }

    /// The step is 2, or 16 or more.
    fn chosen_move(&mut self, step: u64) -> Result<()> {
        if step == 2 { self.stop() } else { self.chosen_edge(step - 16) }?;
        if self.is_at_start() {
            self.opening.get_or_insert(step);
        }
        Ok(())
    }

    /// Only a further rule leaves edges out.
    pub fn every_move(&mut self, left_out: &Rows) -> Result<()> {
        for (v, left_out) in left_out[..self.game.vertices].iter().enumerate().skip(1) {
            for u in members(self.game.uncolored_below(&self.position, v) & !left_out) {
                for color in self.game.colors_of(self.position.turn.mover) {
                    let edge = Edge { u, v, color };
                    let completes = self.game.completes(&self.position, edge);
                    if !(completes && self.game.stuck) {
                        self.color(edge, completes)?;
                    }
                }
            }
        }
        if self.game.may_stop(self.position.turn) { self.stop() } else { Ok(()) }
    }

    fn chosen_edge(&mut self, choice: u64) -> Result<()> {
        let colors = self.game.colors_of(self.position.turn.mover);
        let (pair, offset) = (choice / colors.len() as u64, choice % colors.len() as u64);
        require!(pair < self.game.pairs.len() as u64, "the proof colors pair {pair}, and there is none such");
        let (u, v) = self.game.pairs[pair as usize];
        let edge = Edge { u, v, color: colors.start + offset as usize };
        let uncolored = self.game.uncolored_below(&self.position, v) & bit(u) != 0;
        require!(uncolored, "the proof colors {edge}, but that is not an uncolored edge of the board");
        let completes = self.game.completes(&self.position, edge);
        require!(!(completes && self.game.stuck), "coloring {edge} completes a target, which is illegal");
        self.color(edge, completes)
    }

    #[inline]
    fn color(&mut self, edge: Edge, completes: bool) -> Result<()> {
        let turn = self.position.turn;
        if self.room() == 0 {
            return self.past_the_horizon();
        }
        if completes {
            let loser = Some(self.game.loser_by_completion(turn.mover));
            require!(self.statement.allows(loser), "coloring {edge} completes a target, and {}", words::ending(loser));
            return Ok(());
        }
        self.position.push(edge);
        self.position.turn = self.game.after_coloring(turn);
        self.traced(Branch::Edge(self.pair_numbers[edge.u][edge.v].into(), edge.color), Self::proof)?;
        self.position.pop();
        self.position.turn = turn;
        Ok(())
    }

    fn stop(&mut self) -> Result<()> {
        let turn = self.position.turn;
        require!(self.game.may_stop(turn), "the proof stops the turn, but the mover still owes an edge");
        self.position.turn = self.game.pass(turn);
        self.traced(Branch::Stop, Self::proof)?;
        self.position.turn = turn;
        Ok(())
    }

    fn cite_lemma(&mut self) -> Result<()> {
        let game = self.game;
        let (distance, (list, width)) = (self.stream.number()?, self.stage());
        let Some(lemma) = self.lists.get(list, width, distance) else {
            reject!("the proof cites the lemma {distance} before the latest of this stage, and there is none such")
        };
        let (vertex_map, color_map) = read_maps(game, self.stream)?;
        let image = |vertex: usize| usize::from(vertex_map[vertex]);
        let keeps_board = game.board_edges == game.pairs.len()
            || game
                .pairs
                .iter()
                .all(|&(u, v)| game.board[u] & bit(v) == 0 || game.board[image(u)] & bit(image(v)) != 0);
        require!(keeps_board, "the vertex map {vertex_map:?} is not an automorphism of the board");
        // The lemma is of this stage, so it has no colored edges but the images of these.
        let matches = self.position.edges.iter().all(|&Edge { u, v, color }| {
            cell(lemma, usize::from(self.pair_numbers[image(u)][image(v)])) == color_map[color] + 1
        });
        require!(matches, "the vertex map {vertex_map:?} does not take this position to the cited lemma");
        Ok(())
    }
}

/// Reads a permutation of the vertices and, with shared colors, one of the colors that keeps their targets.
#[inline]
pub(crate) fn read_maps<'s>(game: &Game, stream: &'s mut Stream) -> Result<(&'s [u8], [usize; 3])> {
    let maps = stream.bytes(game.vertices + if game.shared_colors { game.targets.len() } else { 0 })?;
    let (vertex_map, color_map) = maps.split_at(game.vertices);
    require!(is_permutation(vertex_map), "the vertex map {vertex_map:?} is not a permutation");
    require!(is_permutation(color_map), "the color map {color_map:?} is not a permutation");
    let mut colors = [0, 1, 2];
    for (color, &other) in color_map.iter().enumerate() {
        let is_alike = color == other.into() || game.targets[color].line == game.targets[usize::from(other)].line;
        require!(is_alike, "the color map swaps unequal targets");
        colors[color] = other.into();
    }
    Ok((vertex_map, colors))
}

fn is_permutation(map: &[u8]) -> bool {
    map.iter().fold(0, |seen, &image| seen | bit(usize::from(image.min(31)))) == bit(map.len()) - 1
}
