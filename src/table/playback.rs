//! Walks through a battle's events at the pace of the show. The rules run ahead of it.

use bevy::prelude::*;

/// The time that an event takes, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pause {
    /// Before its results are shown.
    pub lead: f32,
    /// After them, before whatever happens next.
    pub linger: f32,
}

#[derive(Resource, Debug, Default)]
pub struct Playback {
    /// How many events have been shown.
    pub cursor: usize,
    /// Jump to this many, without the show.
    pub seek: Option<usize>,
    /// Stop once something that takes time has been shown.
    pub stepping: bool,
    pause: Pause,
}

impl Playback {
    pub fn from(event: usize) -> Playback {
        Playback { seek: Some(event), ..default() }
    }

    pub fn has_shown(&self, events: usize) -> bool {
        self.cursor == events && self.seek.is_none() && self.pause.lead <= 0.0
    }

    /// Whether the last event has also been given time to sink in.
    pub fn is_at_rest(&self, events: usize) -> bool {
        self.has_shown(events) && self.pause.linger <= 0.0
    }

    /// Moves to the place that was sought, if one was, and returns it. The show lingers there.
    pub fn take_seek(&mut self, events: usize) -> Option<usize> {
        (self.cursor, self.pause) =
            (self.seek.take()?.min(events), Pause { lead: 0.0, linger: 0.5 });
        Some(self.cursor)
    }

    /// Lets `seconds` pass, and calls `show` for each event that falls due. Events for which
    /// `is_result` holds belong to the one before, and do not wait for it to linger. Returns whether
    /// a step has ended.
    pub fn advance<E>(
        &mut self,
        mut seconds: f32,
        events: &[E],
        is_result: impl Fn(&E) -> bool,
        mut show: impl FnMut(&E) -> Pause,
    ) -> bool {
        let mut spend = |wait: &mut f32| {
            let spent = wait.min(seconds);
            (*wait, seconds) = (*wait - spent, seconds - spent);
            *wait <= 0.0
        };
        while spend(&mut self.pause.lead) {
            let next = events.get(self.cursor);
            if !next.is_some_and(&is_result) {
                let lingered = self.pause.linger > 0.0;
                if !spend(&mut self.pause.linger) {
                    break;
                } else if lingered && std::mem::take(&mut self.stepping) {
                    return true;
                }
            }
            let Some(event) = next else { break };
            let Pause { lead, linger } = show(event);
            (self.cursor, self.pause) =
                (self.cursor + 1, Pause { lead, linger: linger.max(self.pause.linger) });
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_follow_the_lead_and_the_next_event_follows_the_linger() {
        let events = ["blow", "result", "march"];
        let mut playback = Playback::default();
        let mut cursor_after = |seconds| {
            let pause = |event: &&str| match *event {
                "blow" => Pause { lead: 1.0, linger: 2.0 },
                _ => Pause::default(),
            };
            playback.advance(seconds, &events, |event| *event == "result", pause);
            playback.cursor
        };
        assert_eq!([0.5, 0.75, 1.5, 0.25].map(&mut cursor_after), [1, 2, 2, 3]);
    }
}
