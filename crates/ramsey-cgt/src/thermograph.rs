//! Cooling and thermographs.
//!
//! G cooled by t is {G^L cooled by t, minus t | G^R cooled by t, plus t}, until at the temperature of G that is
//! infinitely close to a number, the mean; for greater t it is the mean. The thermograph plots its stops against t.

use std::sync::Arc;

use crate::arena::{Arena, Form, Value};
use crate::containers::Memo;
use crate::dyadic::Dyadic;
use crate::error::{Error, Result};
use crate::player::Player;
use crate::trajectory::Trajectory;

/// The stops of a game as it is cooled by every t >= 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Trajectory; 2],
    temperature: Dyadic,
    mean: Dyadic,
}

impl Thermograph {
    /// Where the walls meet. A number with denominator d has temperature -1/d, so an integer has -1.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// Where the mast stands: n copies of the game stay within a fixed distance of n times this.
    pub fn mean(&self) -> Dyadic {
        self.mean
    }

    /// The corners of a wall as pairs of temperature and stop, from temperature 0 to the foot of the mast.
    pub fn wall(&self, player: Player) -> Vec<(Dyadic, Dyadic)> {
        let mut corners: Vec<_> =
            self.walls[player as usize].corners().map(|(t, x)| (t, x.for_player(player))).collect();
        corners.push((self.temperature.max(Dyadic::ZERO), self.mean));
        corners.dedup();
        corners
    }

    fn mast(mean: Dyadic, temperature: Dyadic) -> Thermograph {
        Thermograph { walls: [mean, -mean].map(Trajectory::level), temperature, mean }
    }
}

impl Arena {
    /// The thermograph, which holds the temperature and the mean.
    pub fn thermograph(&mut self, game: Value) -> Result<Thermograph> {
        Ok(Thermograph::clone(&*self.shared_thermograph(game)?))
    }

    /// The game cooled by `tax`, which must not be negative.
    pub fn cool(&mut self, game: Value, tax: Dyadic) -> Result<Value> {
        if tax < Dyadic::ZERO {
            return Err(Error::BadTemperature);
        }
        self.cooled(game, tax, &mut Memo::new(&self.ledger))
    }

    fn cooled(&mut self, game: Value, tax: Dyadic, done: &mut Memo<Value, Value>) -> Result<Value> {
        if tax == Dyadic::ZERO {
            return Ok(game);
        }
        if let Some(&cooled) = done.get(&game) {
            return Ok(cooled);
        }
        let thermograph = self.shared_thermograph(game)?;
        if tax > thermograph.temperature {
            return self.number(thermograph.mean);
        }
        let mut form = Form::default();
        for player in Player::BOTH {
            let payment = self.number(tax.for_player(player))?;
            for place in self.option_places(game, player)? {
                let option = self.cooled(self.option_list[place], tax, done)?;
                form.options_mut(player).push(self.subtract(option, payment)?);
            }
        }
        let cooled = self.game(&form.left, &form.right)?;
        done.insert(game, cooled)?;
        Ok(cooled)
    }

    fn shared_thermograph(&mut self, game: Value) -> Result<Arc<Thermograph>> {
        if let Some(known) = self.thermographs.get(&game) {
            return Ok(Arc::clone(known));
        }
        let thermograph = Arc::new(match self.triple(game) {
            Some(triple) if triple.is_number() => Thermograph::mast(triple.number, -triple.number.unit()),
            Some(triple) => Thermograph::mast(triple.number, Dyadic::ZERO),
            None => {
                let (left, right) = (self.scaffold(game, Player::Left)?, self.scaffold(game, Player::Right)?);
                let temperature = left.meeting(&right)?;
                let mean = left.at(temperature)?;
                Thermograph { walls: [left.with_mast(temperature)?, right.with_mast(temperature)?], temperature, mean }
            }
        });
        let walls: usize = thermograph.walls.iter().map(Trajectory::heap_bytes).sum();
        self.thermographs.charge(size_of::<Thermograph>() + walls)?;
        self.thermographs.insert(game, Arc::clone(&thermograph))?;
        Ok(thermograph)
    }

    fn scaffold(&mut self, game: Value, player: Player) -> Result<Trajectory> {
        let mut best: Option<Trajectory> = None;
        for place in self.option_places(game, player)? {
            self.step()?;
            let taxed = self.shared_thermograph(self.option_list[place])?.walls[player.opponent() as usize].taxed()?;
            best = Some(match best {
                Some(best) => best.max(&taxed)?,
                None => taxed,
            });
        }
        Ok(best.expect("only an integer leaves a player without a move"))
    }
}
