//! Sorting for code that nothing waits on. The standard sorts are compiled again for every key, and
//! were a twentieth of the crate's build.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// A stable sort, which works each key out once.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys = Vec::from_iter(self.iter().map(key));
            sort(keys.len(), &|a, b| keys[a].cmp(&keys[b]), &mut |a, b| self.swap(a, b));
        }
    }
}

/// `collect` for a B-tree, whose own compiles a sort and a bulk load for each type of key.
pub(crate) fn inserted<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut tree = C::default();
    tree.extend(items);
    tree
}

#[inline(never)]
fn sort(
    len: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
    swap: &mut dyn FnMut(usize, usize),
) {
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An item that began at a place now filled was swapped to where that place's item came from.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        swap(place, sources[place]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut list = Vec::from_iter((0..len).map(|place| (random.u8(..20), place)));
            let mut wanted = list.clone();
            wanted.sort_by_key(|item| item.0);
            list.order_by(|item| item.0);
            assert_eq!(list, wanted);
        }
    }
}
