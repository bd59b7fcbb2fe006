//! What the engine carries out itself. Their signatures and docs are in `scenarios/rules/core.scn`.

macro_rules! builtins {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin { $($variant),* }

        impl Builtin {
            /// A field's name has its owner before it: `piece.models`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

builtins! {
    Turn "turn"  CurrentPhase "current_phase"  Shared "phase.shared"  Winner "winner"
    PlayPhase "play_phase"  PlayPlayerTurn "play_player_turn"

    Players "players"  TurnOrder "turn_order"  Enemy "player.enemy"  Opponents "player.opponents"
    Units "player.units"  Pieces "player.pieces"  InPlay "player.in_play"  Enemies "player.enemies"

    Name "piece.name"  Owner "piece.owner"  Models "piece.models"
    StartingModels "piece.starting_models"  Damage "piece.damage"  Points "piece.points"
    Foes "piece.foes"  Host "piece.host"  Attached "piece.attached"  Frontage "piece.frontage"
    Ranks "piece.ranks"  Front "piece.front"  Flanks "piece.flanks"  Rear "piece.rear"
    Holder "place.holder"

    Wound "wound"  Destroy "destroy"  Reserve "reserve"  Withdraw "withdraw"  Restore "restore"
    Give "give"  Engage "engage"  Disengage "disengage"  Attach "attach"  Detach "detach"
    Face "face"  Reveal "reveal"

    Board "board"  Nowhere "nowhere"  North "north"  South "south"  East "east"  West "west"
    Corners "corners"  Sections "sections"  OppositeEdge "edge.opposite"
    OppositePoint "point.opposite"  Middle "place.middle"  Width "place.width"  Depth "place.depth"
    X "place.x"  Y "place.y"  Distance "distance"  Rectangle "rectangle"  Polygon "polygon"
    Line "line"  Along "along"  Bearing "bearing"

    Sides "dice.sides"
}
