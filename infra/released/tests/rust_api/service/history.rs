//! A user's games, and the export of their data.

use std::fmt::Debug;

use puzzlebox_games::{AnyLayout, Logged};
use puzzlebox_service::model::{GameId, Name, Score, Usage, UserKey};
use puzzlebox_service::{
    Error, Export, ExportedGame, History, Profile, Progress, Service, Snapshot, Summary,
};

use super::{NOON, World, known_code, name};

implements!(Progress => Copy + Debug + Eq);
implements!(Usage => Copy + Debug + Default + Eq);
implements!(History, Export, ExportedGame => Clone + Debug);
fields!(Usage { hour: i64, games: u32, hints: u32 });
fields!(History { games: Vec<Summary>, next: Option<String> });
fields!(Export {
    profile: Profile,
    usage: Usage,
    scores: Vec<Score>,
    games: Vec<ExportedGame>,
    next: Option<String>,
});
fields!(ExportedGame {
    snapshot: Snapshot,
    label: Option<Name>,
    layout: Option<AnyLayout>,
    moves: Vec<Logged>,
});
async_signatures!(Service {
    history(key: &UserKey, progress: Option<Progress>, cursor: Option<&str>, limit: usize)
        -> Result<History, Error>;
    export(key: &UserKey, cursor: Option<&str>) -> Result<Export, Error>;
});

fn ids(history: &History) -> Vec<&GameId> {
    history.games.iter().map(|game| &game.id).collect()
}

#[tokio::test]
async fn a_history_is_paged_and_filtered() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let won = world.win_ranked(&ada, 60).await.summary.id;
    let open = GameId::from(world.start(&ada, known_code()).await);

    let first = service.history(&ada, None, None, 1).await.unwrap();
    let second = service.history(&ada, None, first.next.as_deref(), 1).await.unwrap();
    assert_eq!((ids(&first), ids(&second), &second.next), (vec![&open], vec![&won], &None));
    for progress in [Progress::Unfinished, Progress::Finished] {
        let expected = match progress {
            Progress::Unfinished => &open,
            Progress::Finished => &won,
        };
        assert_eq!(ids(&service.history(&ada, Some(progress), None, 9).await.unwrap()), [expected]);
    }
    assert_refused!(service.history(&ada, None, Some("nonsense"), 1), Error::BadCursor);
}

#[tokio::test]
async fn an_export_holds_everything_but_live_secrets() {
    let world = World::new().await;
    let ada = world.user("Ada").await;
    let won = world.win_ranked(&ada, 60).await;
    world.start(&ada, known_code()).await;

    let export = world.service.export(&ada, None).await.unwrap();
    assert_eq!((export.profile.points, export.next), (50, None));
    assert_eq!(export.usage, Usage { hour: NOON.as_second() / 3600, games: 2, hints: 0 });
    let [open, finished] = &export.games[..] else { panic!("{:?}", export.games) };
    assert_eq!((&open.layout, &open.label), (&None, &None));
    assert_eq!(finished.snapshot.view, won.view);
    assert!(finished.layout.is_some() && !finished.moves.is_empty());

    let row = export.scores.iter().find(|row| row.table.to_string() == "points#all").unwrap();
    let (table, order) = (row.table.clone(), row.order);
    assert_eq!(*row, Score { owner: row.owner, name: name("Ada"), table, order });
    assert_eq!((row.value(), row.since()), (50, world.service.now()));
}
