//! The list of words that no new name may hold.

use std::collections::HashSet;

use super::Operator;
use crate::failure::Failure;
use crate::model::{BlockedWords, LogEntry, Name, Reason};
use crate::service::Service;
use crate::store::{Lookup, StoreError, Write};

const MOST_WORDS: usize = 1000;
/// A skeleton can be many times as long as its word, and every sign-up reads the list.
const MOST_BYTES: usize = 128 * 1024;

/// As they were typed.
pub async fn blocked_words(Operator { service }: &Operator) -> Result<Vec<String>, Failure> {
    let list = retrying!(stored(service))?.unwrap_or_default();
    Ok(list.words.into_iter().map(|(word, _)| word).collect())
}

/// Replaces the list, and returns it without the words that repeat another. Names that players
/// already have stay.
///
/// # Errors
///
/// [`Failure::OutOfRange`].
pub async fn set_blocked_words(
    Operator { service }: &Operator,
    words: &[Name],
    reason: Option<&Reason>,
) -> Result<Vec<String>, Failure> {
    if words.len() > MOST_WORDS {
        let count = words.len();
        return Err(Failure::OutOfRange(format!("words may hold {MOST_WORDS}, not {count}")));
    }
    let mut words: Vec<_> =
        words.iter().map(|it| (it.as_str().to_owned(), it.skeleton())).collect();
    let mut seen = HashSet::new();
    // An empty skeleton would be found in every name.
    words.retain(|(_, skeleton)| !skeleton.0.is_empty() && seen.insert(skeleton.0.clone()));
    if words.iter().map(|(word, skeleton)| word.len() + skeleton.0.len()).sum::<usize>()
        > MOST_BYTES
    {
        return Err(Failure::OutOfRange("words may take 128 KB with their folded forms".into()));
    }

    retrying!(async {
        let stored = stored(service).await?;
        let replaces = stored.as_ref().map(|list| list.version);
        let old = stored.unwrap_or_default();
        if old.words == words {
            return Ok(());
        }
        let list = BlockedWords { version: old.version + 1, words: words.clone(), ..old };
        let logged = LogEntry::new("set_blocked_names", reason, service.now());
        let logged = LogEntry { detail: Some(words.len().to_string()), ..logged };
        let writes = [Write::PutBlockedWords { list, replaces }, Write::PutLogEntry(logged)];
        service.store.commit(&writes).await
    })?;
    Ok(words.into_iter().map(|(word, _)| word).collect())
}

async fn stored(service: &Service) -> Result<Option<BlockedWords>, StoreError> {
    Ok(service.store.read(Lookup::blocked_words()).await?.blocked_words)
}
