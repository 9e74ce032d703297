//! Rankings and their pages.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::date;
use puzzlebox_service::model::{BadPeriod, Name, Order, Period, Ranking, Score, Table};
use puzzlebox_service::{Cursor, Entry, Error, Page, Position, Service};

use super::{World, name};

implements!(Ranking => Clone + Debug + Ord);
implements!(Table => Clone + Debug + Display + Ord + FromStr<Err = BadPeriod>);
implements!(Order => Copy + Debug + Ord);
implements!(Cursor, Score => Clone + Debug + Eq);
implements!(Entry, Page, Position => Clone + Debug);
fields!(Cursor { table: Table, order: Order, rank: u64 });
fields!(Entry { rank: u64, approximate: bool, name: Name, value: u64 });
fields!(Page { table: Table, entries: Vec<Entry>, next: Option<Cursor> });
signatures! {
    Ranking::points: fn() -> Ranking;
    Ranking::all: fn() -> Vec<Ranking>;
    Ranking::name: fn(&Ranking) -> &str;
    Table::expires_at: fn(&Table) -> Option<Timestamp>;
    Order: fn(u128) -> Order;
    Order::FIRST: Order;
    Order::LAST: Order;
    Score::value: fn(&Score) -> u64;
    Score::since: fn(&Score) -> Timestamp;
}
async_signatures!(Service {
    ranking(ranking: Ranking, period: Option<Period>, position: &Position, limit: usize)
        -> Result<Page, Error>;
});

fn rows(page: &Page) -> Vec<(u64, &str, u64, bool)> {
    page.entries.iter().map(|it| (it.rank, it.name.as_str(), it.value, it.approximate)).collect()
}

#[test]
fn rankings_and_tables_keep_their_names() {
    let all = Ranking::all();
    for released in ["points", "minesweeper-expert-no-guess", "mastermind-easy", "daily-fifteen"] {
        assert!(all.iter().any(|ranking| ranking.name() == released), "{released}");
    }
    let table = Table { ranking: Ranking::points(), period: Period::Day(date(2026, 12, 25)) };
    assert_eq!(table.to_string(), "points#2026-12-25");
    assert_eq!(table.expires_at(), "2027-03-26T00:00:00Z".parse().ok());
    assert_eq!("points#2026-12-25".parse(), Ok(table));
    assert_eq!((Order::FIRST, Order::LAST), (Order(0), Order(u128::MAX)));
}

#[tokio::test]
async fn a_ranking_is_paged_from_the_top_a_cursor_or_a_player() {
    let world = World::new().await;
    world.win_ranked(&world.user("Ada").await, 240).await;
    world.win_ranked(&world.user("Bob").await, 60).await;
    world.user("Eve").await;
    let page = async |period, position| {
        world.service.ranking(Ranking::points(), period, &position, 1).await
    };

    let top = page(None, Position::Top).await.unwrap();
    assert_eq!(rows(&top), [(1, "Bob", 50, false)]);
    assert_eq!(top.table, Table { ranking: Ranking::points(), period: Period::All });
    let after =
        Position::After(Cursor { table: top.table, order: top.next.unwrap().order, rank: 1 });
    for position in [after.clone(), Position::Around(name("ada"))] {
        assert_eq!(rows(&page(None, position).await.unwrap()), [(2, "Ada", 20, false)]);
    }
    assert_refused!(page(Some(Period::Day(date(2026, 12, 25))), after), Error::BadCursor);
    assert_refused!(page(None, Position::Around(name("Eve"))), Error::NotRanked);
    assert_refused!(page(None, Position::Around(name("Sam"))), Error::UserNotFound);
}

#[tokio::test]
async fn a_ranking_that_is_read_from_text_keeps_its_rule() {
    let world = World::new().await;
    world.win_ranked(&world.user("Ada").await, 240).await;
    world.win_ranked(&world.user("Bob").await, 60).await;
    let Table { ranking, period } = "fifteen-easy#2026-W52".parse().unwrap();
    let page = world.service.ranking(ranking, Some(period), &Position::Top, 9).await.unwrap();
    assert_eq!(rows(&page), [(1, "Bob", 60_000, false), (2, "Ada", 240_000, false)]);
}
