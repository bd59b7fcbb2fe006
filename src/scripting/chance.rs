//! A script's dice.

use rhai::{Dynamic, FnPtr};

use super::call::Call;
use super::host::{Argument, Given};
use super::value::{Player, from_length};
use crate::dice::Dice;
use crate::game::fault::Step;
use crate::program::{PlayerId, RollId, Type};
use crate::protocol::Purpose;

impl Call<'_> {
    fn roll_name(&mut self, name: &Argument<'_>) -> Step<RollId> {
        if name.given {
            self.text(name).map(|name| self.roll_named(&name))
        } else {
            Ok(self.hook.script.roll)
        }
    }

    /// Unless it says, a roll is made for the script's subject, or for whoever's turn it is.
    fn roller(&mut self, with: &Given<'_>) -> Step<Option<PlayerId>> {
        let named = self.optional(&with.setting("by"), &Type::Player)?.player();
        let subject = || match self.hook.subject.as_ref()? {
            (slot, Type::Player) => self.game.slot(slot.index()).player(),
            (slot, _) => self.game.piece_at(self.game.slot(slot.index()))?.owner,
        };
        Ok(named.or_else(subject).or_else(|| self.game.active()))
    }

    pub fn roll(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let dice = self.dice(with.at(0).value, &with.at(0))?;
        let (name, roller) = (self.roll_name(&with.at(1))?, self.roller(with)?);
        let total = self.game.roll(dice, Purpose::Total, name, roller, self.span)?;
        Ok(dice.unit.map_or(total.into(), |unit| from_length(total as f64 * unit as f64)))
    }

    pub fn roll_needing(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let dice = self.dice(with.at(0).value, &with.at(0))?;
        let target = self.needed(&with.at(1), &Type::Number)?.amount();
        let (name, roller) = (self.roll_name(&with.at(2))?, self.roller(with)?);
        self.game.roll(dice, Purpose::Needing(target), name, roller, self.span).map(Dynamic::from)
    }

    pub fn handful(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let mut whole = |index| {
            self.count(&with.at(index)).map(|count| u32::try_from(count).unwrap_or(u32::MAX))
        };
        let dice = Dice::new(whole(0)?, whole(1)?);
        dice.check()
            .map(|()| Dynamic::from(dice))
            .map_err(|mistake| self.game.bad_dice(mistake, self.span))
    }

    pub fn roll_off(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let (name, plus) = (self.roll_name(&with.at(0))?, with.setting("plus"));
        let mut rollers: Vec<(PlayerId, f64)> =
            self.game.contenders().map(|player| (player, 0.0)).collect();
        if plus.given {
            let Some(closure) = plus.value.read_lock::<FnPtr>() else {
                return Err(self.fault(
                    format!("{plus} should be a closure"),
                    "write `|roller| …`, giving each player's bonus",
                ));
            };
            for (player, bonus) in &mut rollers {
                let given = self.apply(&closure, Dynamic::from(Player((*player).into())))?;
                *bonus = self.word(&given, &Type::Number, &plus)?.amount();
            }
        }
        self.game
            .roll_off(rollers, name, self.span)
            .map(|winner| Dynamic::from(Player(winner.into())))
    }

    pub fn random(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let (mut items, name, roller) =
            (self.array(&with.at(0))?, self.roll_name(&with.at(1))?, self.roller(with)?);
        if items.is_empty() {
            return Ok(Dynamic::UNIT);
        }
        self.game.pick(items.len(), name, roller, self.span).map(|at| items.swap_remove(at))
    }

    pub fn random_point(&mut self, with: &Given<'_>) -> Step<Dynamic> {
        let (area, name, roller) = (
            self.needed(&with.at(0), &Type::Area)?,
            self.roll_name(&with.at(1))?,
            self.roller(with)?,
        );
        self.game
            .random_point(area, name, roller, self.span)
            .and_then(|point| self.value(point, &Type::Point))
    }
}
