//! The battle of `drill.scn` in plain Rust.

/// Xoshiro256++.
struct Dice([u64; 4]);

impl Dice {
    fn d6(&mut self) -> i32 {
        let s = &mut self.0;
        let word = s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]);
        let shifted = s[1] << 17;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= shifted;
        s[3] = s[3].rotate_left(45);
        (((word >> 32) * 6) >> 32) as i32 + 1
    }
}

#[derive(Clone, Copy)]
struct Unit {
    x: f64,
    y: f64,
    models: i32,
    strength: i32,
    toughness: i32,
    save: i32,
    reach: f64,
}

fn deploy(i: i32, dice: &mut Dice) -> Unit {
    Unit {
        x: f64::from(1 + 7 * (i % 10) + dice.d6()),
        y: f64::from(if i < 10 { 6 + dice.d6() } else { 42 - dice.d6() }),
        models: 10 + 5 * (i % 3),
        strength: 3 + i % 2,
        toughness: 3 + (i / 2) % 2,
        save: 4 + i % 3,
        reach: if i % 2 == 0 { 24.0 } else { 12.0 },
    }
}

fn attack(unit: &Unit, target: &mut Unit, dice: &mut Dice) -> i32 {
    let need = 4 + target.toughness - unit.strength;
    let kills = (0..unit.models)
        .filter(|_| dice.d6() >= 4 && dice.d6() >= need && dice.d6() < target.save)
        .count() as i32;
    target.models -= kills;
    kills
}

fn act(unit: &mut Unit, enemies: &mut [Unit], dice: &mut Dice) {
    let (mut target, mut nearest) = (None, f64::INFINITY);
    for enemy in enemies.iter_mut().filter(|enemy| enemy.models > 0) {
        let (dx, dy) = (enemy.x - unit.x, enemy.y - unit.y);
        if dx * dx + dy * dy < nearest {
            (target, nearest) = (Some(enemy), dx * dx + dy * dy);
        }
    }
    let Some(target) = target else { return };
    let mut gap = nearest.sqrt();
    if gap > 1.0 {
        let step = (gap - 1.0).min(6.0);
        unit.x += (target.x - unit.x) / gap * step;
        unit.y += (target.y - unit.y) / gap * step;
        gap -= step;
    }
    if gap > unit.reach {
        return;
    }
    let kills = attack(unit, target, dice);
    if target.models <= 0 {
        return;
    }
    if gap <= 1.01 {
        attack(target, unit, dice);
    }
    if kills * 4 >= target.models + kills && dice.d6() + dice.d6() > 8 {
        target.models = 0;
    }
}

fn player_turn(own: &mut [Unit], enemies: &mut [Unit], dice: &mut Dice) {
    for unit in own.iter_mut().filter(|unit| unit.models > 0) {
        act(unit, enemies, dice);
    }
}

fn battle(dice: &mut Dice) -> i32 {
    let mut units: [Unit; 20] = std::array::from_fn(|i| deploy(i as i32, dice));
    let (red, blue) = units.split_at_mut(10);
    for _ in 0..6 {
        player_turn(red, blue, dice);
        player_turn(blue, red, dice);
    }
    units.iter().map(|unit| unit.models.max(0)).sum()
}

/// Plays so many games, and gives the mean number of models left standing.
pub fn play(games: u32) -> f64 {
    let mut dice = Dice([0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 1]);
    (0..games).map(|_| f64::from(battle(&mut dice))).sum::<f64>() / f64::from(games)
}
