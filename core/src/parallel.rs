//! A parallel map that is compiled once. Rayon's iterators are compiled again at every use.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Maps the items on the current rayon pool, and keeps their order. Each is a job of its own, so
/// it should take some microseconds at least.
pub fn map<I: Send, O: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> O + Sync,
) -> Vec<O> {
    let jobs = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_index(jobs.len(), &|index| {
        let (item, result) = &mut *jobs[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    jobs.into_iter().filter_map(|job| job.into_inner().ok()?.1).collect()
}

#[inline(never)]
fn for_each_index(len: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..len).into_par_iter().with_max_len(1).for_each(work);
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_maps_every_item_once_and_in_order() {
        let mut visits = [0; 1000];
        let squares = super::map(visits.iter_mut().zip(0..), |(visits, number)| {
            *visits += 1;
            number * number
        });
        assert!(squares.into_iter().eq((0..1000).map(|number| number * number)));
        assert_eq!(visits, [1; 1000]);
    }
}
