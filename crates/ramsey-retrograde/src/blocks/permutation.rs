//! Applies one permutation of bits to a batch of masks, by tables of its images of a few bits at a time.
#![allow(unsafe_code)]

/// The masks of a batch. Their places fit in a byte.
pub(super) const BATCH: usize = 256;

/// A few tables of this many bits fit the first cache.
const PIECE_BITS: usize = 9;

/// Room for the results, and for a whole vector written at the last of them.
pub(super) struct Images {
    masks: [u64; BATCH + 16],
    places: [u8; BATCH + 16],
}

impl Default for Images {
    fn default() -> Images {
        Images { masks: [0; _], places: [0; _] }
    }
}

pub(super) enum Permutation {
    Portable(Vec<[u64; 1 << PIECE_BITS]>),
    #[cfg(target_arch = "x86_64")]
    Vector(Box<avx512::Permutation>),
}

/// The union of `images` over each subset of them.
fn unions<const SUBSETS: usize>(images: &[u64]) -> [u64; SUBSETS] {
    let mut table = [0; SUBSETS];
    for (bit, &image) in images.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | image);
    }
    table
}

impl Permutation {
    /// `images` gives each bit's image as a mask, which is no higher than the highest bit.
    pub fn fastest(images: &[u64]) -> Permutation {
        #[cfg(target_arch = "x86_64")]
        if let Some(vector) = avx512::Permutation::new(images) {
            return Permutation::Vector(vector.into());
        }
        Permutation::portable(images)
    }

    fn portable(images: &[u64]) -> Permutation {
        Permutation::Portable(images.chunks(PIECE_BITS).map(unions).collect())
    }

    /// The images of those masks that lack the bit `free`, and their places in the batch.
    pub fn apply_where_free<'i>(
        &self,
        masks: &[u64; BATCH],
        free: u64,
        images: &'i mut Images,
    ) -> (&'i mut [u64], &'i [u8]) {
        let count = match self {
            // A known number of tables lets the compiler unroll the loop over them.
            Permutation::Portable(tables) => match &tables[..] {
                three @ [_, _, _] => apply_tables(three, masks, free, images),
                four @ [_, _, _, _] => apply_tables(four, masks, free, images),
                others => apply_tables(others, masks, free, images),
            },
            #[cfg(target_arch = "x86_64")]
            Permutation::Vector(vector) => vector.apply_where_free(masks, free, images),
        };
        (&mut images.masks[..count], &images.places[..count])
    }
}

#[inline(always)]
fn apply_tables(tables: &[[u64; 1 << PIECE_BITS]], masks: &[u64; BATCH], free: u64, images: &mut Images) -> usize {
    let mut count = 0;
    for (place, &mask) in masks.iter().enumerate() {
        images.places[count % BATCH] = place as u8;
        count += usize::from(mask & free == 0);
    }
    for (image, &place) in images.masks.iter_mut().zip(&images.places[..count]) {
        let mask = masks[usize::from(place)];
        *image = tables
            .iter()
            .enumerate()
            .fold(0, |image, (index, table)| image | table[(mask >> (index * PIECE_BITS)) as usize % table.len()]);
    }
    count
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use super::{BATCH, Images, unions};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Tables of 5 bits, each in two registers, for 16 masks at once. It exists only where there is AVX-512.
    pub struct Permutation([[u32; 32]; 7]);

    impl Permutation {
        pub(super) fn new(images: &[u64]) -> Option<Permutation> {
            let table =
                |index: usize| unions(images.chunks(5).nth(index).unwrap_or_default()).map(|image| image as u32);
            ramsey_run::cpu::Avx512::detect()
                .filter(|_| images.len() <= 32)
                .map(|_| Permutation(std::array::from_fn(table)))
        }

        pub(super) fn apply_where_free(&self, masks: &[u64; BATCH], free: u64, images: &mut Images) -> usize {
            // SAFETY: `new` detected the features, and vectors are only converted to and from integers of their size.
            unsafe { self.apply(masks, free as u32, images) }
        }

        #[target_feature(enable = "avx512f,popcnt")]
        #[allow(unsafe_op_in_unsafe_fn, clippy::missing_transmute_annotations)]
        unsafe fn apply(&self, masks: &[u64; BATCH], free: u32, images: &mut Images) -> usize {
            let tables: [[__m512i; 2]; 7] = transmute(self.0);
            let mut places = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let (low_halves, free, mut count) = (_mm512_add_epi32(places, places), _mm512_set1_epi32(free as i32), 0);
            for &masks in masks.as_chunks::<16>().0 {
                let [first, second]: [__m512i; 2] = transmute(masks);
                let masks = _mm512_permutex2var_epi32(first, low_halves, second);
                let kept = _mm512_testn_epi32_mask(masks, free);
                let (mut rest, mut image) = (_mm512_maskz_compress_epi32(kept, masks), _mm512_setzero_si512());
                for [lower, upper] in tables {
                    image = _mm512_or_si512(image, _mm512_permutex2var_epi32(lower, rest, upper));
                    rest = _mm512_srli_epi32::<5>(rest);
                }
                let widened = [
                    _mm512_cvtepu32_epi64(_mm512_castsi512_si256(image)),
                    _mm512_cvtepu32_epi64(_mm512_extracti64x4_epi64::<1>(image)),
                ];
                images.masks[count..count + 16].copy_from_slice(&transmute::<_, [u64; 16]>(widened));
                let kept_places = _mm512_cvtepi32_epi8(_mm512_maskz_compress_epi32(kept, places));
                images.places[count..count + 16].copy_from_slice(&transmute::<_, [u8; 16]>(kept_places));
                count += kept.count_ones() as usize;
                places = _mm512_add_epi32(places, _mm512_set1_epi32(16));
            }
            count
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_rules::bits;
    use rand::Rng;
    use rand::seq::SliceRandom;

    #[test]
    fn both_paths_agree_with_moving_each_bit() {
        ramsey_testkit::or_skip(ramsey_run::cpu::Avx512::detect());
        let mut random = ramsey_testkit::seeded(1);
        for width in (1..=55).cycle().take(500) {
            let mut images: Vec<u64> = (0..width).map(|bit| 1 << bit).collect();
            images.shuffle(&mut random);
            let masks: [u64; BATCH] = std::array::from_fn(|_| random.random_range(0..1 << width));
            let free = 1 << random.random_range(0..width);
            let kept = (0..=u8::MAX).zip(masks).filter(|(_, mask)| mask & free == 0);
            let expected: (Vec<u64>, Vec<u8>) =
                kept.map(|(place, mask)| (bits(mask).map(|bit| images[bit]).sum::<u64>(), place)).unzip();
            for permutation in [Permutation::portable(&images), Permutation::fastest(&images)] {
                let mut room = Images::default();
                let (found, places) = permutation.apply_where_free(&masks, free, &mut room);
                assert_eq!((found.to_vec(), places.to_vec()), expected);
            }
        }
    }
}
