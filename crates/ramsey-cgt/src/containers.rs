//! A list and a map that ask for their memory before they grow.

use std::collections::hash_map;
use std::hash::Hash;
use std::ops::{Deref, DerefMut, Index};

use rustc_hash::FxHashMap;

use crate::budget::{Lease, Ledger};
use crate::error::Result;

/// A vector that pays for its memory.
pub(crate) struct List<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> List<T> {
    pub fn new(ledger: &Ledger) -> List<T> {
        List { items: Vec::new(), lease: ledger.lease() }
    }

    /// Starts with one item, whatever the limit.
    pub fn starting_with(ledger: &Ledger, first: T) -> List<T> {
        let mut list = List::new(ledger);
        list.items = vec![first];
        list.lease.overdraw(size_of::<T>());
        list
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let (length, old) = (self.items.len(), self.items.capacity());
        if length + more <= old {
            return Ok(());
        }
        let new = (length + more).max(old + old / 2).max(16);
        self.lease.reallocate(old * size_of::<T>(), new * size_of::<T>(), || self.items.try_reserve_exact(new - length))
    }

    pub fn push(&mut self, item: T) -> Result<()> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A hash map that pays for its memory.
pub(crate) struct Memo<K, V> {
    map: FxHashMap<K, V>,
    lease: Lease,
    table_bytes: usize,
}

impl<K: Eq + Hash, V> Memo<K, V> {
    pub fn new(ledger: &Ledger) -> Memo<K, V> {
        Memo { map: FxHashMap::default(), lease: ledger.lease(), table_bytes: 0 }
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.map.get(key)
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn iter(&self) -> hash_map::Iter<'_, K, V> {
        self.map.iter()
    }

    /// Makes sure that the next two insertions succeed.
    pub fn reserve(&mut self) -> Result<()> {
        if self.map.len() + 2 > self.map.capacity() { self.double() } else { Ok(()) }
    }

    pub fn insert(&mut self, key: K, value: V) -> Result<Option<V>> {
        if self.map.len() == self.map.capacity() {
            self.double()?;
        }
        Ok(self.map.insert(key, value))
    }

    /// Pays for heap memory that a key or a value owns.
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.lease.grow(bytes)
    }

    #[cold]
    fn double(&mut self) -> Result<()> {
        // The standard map has a power of two of buckets, each with a control byte, and fills seven in eight.
        let buckets = (2 * self.map.capacity().next_power_of_two()).max(16);
        let (bytes, more) = (buckets * (size_of::<(K, V)>() + 1), buckets / 8 * 7 - self.map.len());
        self.lease.reallocate(self.table_bytes, bytes, || self.map.try_reserve(more))?;
        self.table_bytes = bytes;
        Ok(())
    }
}

impl<K: Eq + Hash, V> Index<&K> for Memo<K, V> {
    type Output = V;

    fn index(&self, key: &K) -> &V {
        &self.map[key]
    }
}
