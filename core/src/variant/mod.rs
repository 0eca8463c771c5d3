//! What a game is: a [`Definition`] read from text, checked, then compiled to [`Rules`].

pub mod betza;
mod captures;
mod castling;
mod chase;
mod compile;
mod counting;
pub mod definition;
mod displacement;
mod drops;
mod endings;
mod forms;
pub(crate) mod ini;
pub(crate) mod layout;
mod paralysis;
mod pieces;
pub mod problem;
mod promotion;
mod reach;
mod royalty;
mod rules;
mod settings;
mod spelling;
mod start;
pub(crate) mod toml_file;
mod traits;
mod unsupported;
mod walls;

use std::{fmt, path::Path, sync::Arc};

pub(crate) use captures::Captures;
pub(crate) use castling::Castling;
pub use castling::Wing;
pub(crate) use chase::{Chase, Role};
pub use counting::{Counting, CountingRule};
pub(crate) use definition::Definition;
pub use displacement::Throw;
pub use displacement::{Displacement, Effect, Partners};
pub(crate) use drops::Drops;
pub use drops::{Captured, DropMate};
pub use endings::Cause;
pub(crate) use endings::EndingRules;
pub use endings::Fate;
pub use endings::{Arrival, Extinction, Goal, Passing};
pub use forms::Form;
pub(crate) use paralysis::Paralysis;
pub(crate) use pieces::{FirstMoves, SetwisePawn};
pub use pieces::{Movement, Orthodox, PieceRules};
pub use problem::VariantError;
pub(crate) use promotion::Promotion;
pub(crate) use reach::Reach;
pub(crate) use royalty::Royalty;
pub use rules::Rules;
pub use start::gate_letter;
pub use walls::Walling;
pub(crate) use walls::Walls;

/// A game's rules. Cloning is cheap.
///
/// ```
/// # use gorgon_core::*;
/// let stheno = Variant::built_in("stheno")?;
/// println!("{}\n{}", stheno.title(), Position::start(&stheno));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Variant(Arc<Compiled>);

struct Compiled {
    rules: Rules,
    definition: Definition,
}

impl Variant {
    /// Compiles the rules. The catalog goes on to check that the start position is legal.
    pub(crate) fn compile(definition: Definition) -> Result<Self, VariantError> {
        let rules = compile::compile(&definition)?;
        Ok(Self(Arc::new(Compiled { rules, definition })))
    }

    /// The name that selects the game, such as `golden`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("Three-check")?.name(), "3check");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// The board's width.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("golden")?.files(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn files(&self) -> u8 {
        self.rules().files
    }

    /// The board's height.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("grand")?.ranks(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ranks(&self) -> u8 {
        self.rules().ranks
    }

    /// The start position in FEN.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("gardner")?.start_fen(), "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_fen(&self) -> &str {
        &self.rules().start_fen
    }

    /// The game's name for people, such as "Golden Chess".
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("3check")?.title(), "Three-check");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn title(&self) -> &str {
        self.definition().value("title").filter(|title| !title.is_empty()).unwrap_or(self.name())
    }

    /// The rules in brief, for people.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("nocastle")?.description(), "Chess without castling.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn description(&self) -> &str {
        self.definition().value("description").unwrap_or_default()
    }

    /// The settings that [`Self::with_rules`] laid over the game of this name.
    #[doc(hidden)]
    pub fn changes(&self) -> String {
        self.definition().changes.join("; ")
    }

    /// The evaluation file that the game's own file names.
    #[doc(hidden)]
    pub fn network(&self) -> Option<&Path> {
        self.definition().network.as_deref()
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    #[doc(hidden)]
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// Whether both are handles to one compiled game, so that what was learnt of one still holds.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name()).finish()
    }
}
