//! When a key should move between `poll` and epoll. A wrong guess here costs only time.
//!
//! A trip into epoll and out again costs about as much as twenty polls of the key. In return epoll
//! charges nothing for an idle key, though more than `poll` for one that stays ready.

/// A hot key turns cold after this many idle waits in a row.
const IDLE_WAITS: u8 = 2;
/// A cold key turns hot after this many ready waits in a row, the first time.
const BUSY_WAITS: u8 = 2;
/// With fewer ready keys than this, `epoll_wait` is faster than `poll`.
pub(super) const CROWD: usize = 4;
/// A key that lives for no more waits than this is best kept out of epoll altogether.
const SHORT_LIFE: u8 = 16;

/// The number of a wait. It wraps, which can only make an old key look young.
pub(super) type Round = u16;

/// The idle waits that a hot key has left.
#[derive(Clone, Copy)]
pub(super) struct Warmth(u8);

impl Warmth {
    /// Of a key that has just been ready or changed.
    pub(super) const FRESH: Self = Self(IDLE_WAITS);

    #[inline]
    pub(super) fn after_wait(&mut self, busy: bool) {
        let left = self.0.saturating_sub(1);
        self.0 = if busy { left.max(IDLE_WAITS) } else { left };
    }

    #[inline]
    pub(super) fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// How long new keys stay hot: it learns whether this selector's keys die young.
pub(super) struct Probation(u8);

impl Probation {
    pub(super) const SHORTEST: Self = Self(IDLE_WAITS);

    #[inline]
    pub(super) fn warmth(&self) -> Warmth {
        Warmth(self.0)
    }

    /// Some keys outlasted their warmth.
    pub(super) fn shorten(&mut self) {
        self.0 = (self.0 - 1).max(IDLE_WAITS);
    }

    /// A key was taken out of epoll for good, `age` waits after it was first watched.
    #[inline]
    pub(super) fn note_death(&mut self, age: Round) {
        if let Ok(age @ ..=SHORT_LIFE) = u8::try_from(age) {
            self.0 = self.0.max(age + 1);
        }
    }
}

/// The waits in a row in which a cold key was ready.
#[derive(Clone, Copy)]
pub(super) struct Streak {
    last: u8,
    length: u8,
    /// It doubles each time that it is reached, so that no key keeps moving back and forth.
    goal: u8,
}

impl Default for Streak {
    fn default() -> Self {
        Self { last: 0, length: 0, goal: BUSY_WAITS }
    }
}

impl Streak {
    /// Counts `round`, and tells whether the key should now turn hot.
    #[inline]
    pub(super) fn extend(&mut self, round: Round) -> bool {
        let unbroken = self.last.wrapping_add(1) == round as u8;
        self.last = round as u8;
        self.length = if unbroken { self.length + 1 } else { 1 };
        let reached = self.length >= self.goal;
        if reached {
            self.length = 0;
            self.goal = self.goal.saturating_mul(2);
        }
        reached
    }
}
