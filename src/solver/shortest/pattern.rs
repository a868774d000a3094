//! One pattern database.
//!
//! A move of a pattern tile changes its distance by exactly one, so a search that knows the old
//! distance needs only one bit to tell up from down: bit 1 of the new distance.

use memmap2::MmapMut;

use super::order::{LANES, Orders};
use super::zones::{Cells, Zones, place};
use crate::sliding::Size;
use crate::solver::task::Task;

pub(super) struct Pattern {
    /// The homes of its tiles.
    pub homes: Cells,
    pub gap_home: usize,
    pub zones: Zones,
    pub orders: Orders,
    pub bytes_per_zone: usize,
    /// One bit per zone and order.
    pub bits: MmapMut,
}

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub order: u32,
    pub occupied: Cells,
    /// The moves that these tiles need at least.
    pub distance: u16,
}

impl Pattern {
    /// A pattern whose table is still to be built or read, if there is memory for it.
    pub(super) fn blank(size: Size, homes: Cells, gap_home: usize) -> Option<Self> {
        let tiles = homes.count_ones() as usize;
        let zones = Zones::new(size, tiles);
        let orders = Orders::new(tiles);
        let bytes_per_zone = orders.words() * LANES / 8;
        let bits = MmapMut::map_anon(zones.all.len() * bytes_per_zone).ok()?;
        // Lookups are scattered, so large pages save most address translations. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = bits.advise(memmap2::Advice::HugePage);
        Some(Self { homes, gap_home, zones, orders, bytes_per_zone, bits })
    }

    pub(super) fn goal_zone(&self) -> usize {
        self.zones.find(self.homes, self.gap_home)
    }

    #[inline]
    pub(super) fn entry(&self, zone: usize, order: u32) -> usize {
        let (word, lane) = self.orders.word_and_lane(order);
        zone * self.bytes_per_zone * 8 + word * LANES + lane
    }

    #[inline]
    pub(super) fn bit(&self, entry: usize) -> u8 {
        self.bits[entry / 8] >> (entry % 8) & 1
    }

    /// Finds the pattern's tiles in a task, and their distance by walking down to the goal.
    pub(super) fn locate(&self, task: &Task) -> Placement {
        let mut placement = Placement::default();
        let own = task.tiles().filter(|&(_, home)| self.homes >> home & 1 == 1);
        for (index, (cell, home)) in own.enumerate() {
            placement.occupied |= 1 << cell;
            placement.order |= (index as u32) << (3 * place(self.homes, home));
        }
        let (mut zone, mut order) =
            (self.zones.find(placement.occupied, task.gap), placement.order);
        let is_odd =
            |zone| (zone >= self.zones.first_odd) != (self.goal_zone() >= self.zones.first_odd);
        while (zone, order) != (self.goal_zone(), self.orders.sorted()) {
            let modulo_four = 2 * self.bit(self.entry(zone, order)) + u8::from(is_odd(zone));
            let bit_below = (modulo_four + 3) >> 1 & 1;
            (zone, order) = (self.zones.exits(zone))
                .map(|exit| {
                    (exit.zone, self.orders.after_passing(order, exit.from_place, exit.to_place))
                })
                .find(|&(zone, order)| self.bit(self.entry(zone, order)) == bit_below)
                .expect("every reachable entry but the goal has a nearer neighbour");
            placement.distance += 1;
        }
        placement
    }
}

/// The distance after a move, from the one before it and the new entry's bit.
#[inline]
pub(super) fn next_distance(before: u16, bit: u8) -> u16 {
    let went_down = ((before + 1) >> 1 ^ u16::from(bit)) & 1;
    before + 1 - 2 * went_down
}
