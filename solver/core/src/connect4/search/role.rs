//! Who is to move, and to what end. The search is compiled once for each role.
//!
//! "Is the score at least t?" always comes down to whether one side, the attacker, can win by some ply.
//! With t above 0 the attacker is the mover; otherwise it is the opponent, and the mover defends.

pub(crate) trait Role {
    /// Whether the opponent would drop the last disc: on a board with an even number of cells, whether the
    /// mover is the first player.
    const FIRST: bool;
    const ATTACKS: bool;
    const INDEX: usize = 2 * !Self::FIRST as usize + !Self::ATTACKS as usize;
    /// The opponent's role.
    type Other: Role;
}

macro_rules! roles {
    ($($name:ident: $first:literal, $attacks:literal, $other:ident;)*) => {$(
        pub(super) enum $name {}

        impl Role for $name {
            const FIRST: bool = $first;
            const ATTACKS: bool = $attacks;
            type Other = $other;
        }
    )*};
}

roles! {
    FirstAttacks: true, true, SecondDefends;
    FirstDefends: true, false, SecondAttacks;
    SecondAttacks: false, true, FirstDefends;
    SecondDefends: false, false, FirstAttacks;
}
