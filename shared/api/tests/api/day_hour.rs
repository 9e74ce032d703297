//! A day that turns at another hour than midnight UTC.

use crate::support::*;

fn turning_at(hour: &str) -> Setup {
    Setup { calendar: hour.parse().unwrap(), ..Setup::default() }
}

#[tokio::test(start_paused = true)]
async fn dailies_streaks_periods_and_statistics_all_turn_at_it() {
    for (hour, last_moment, turn) in [
        ("5", "2026-12-28T04:59:58Z", "2026-12-28T05:00:00Z"),
        ("15", "2026-12-27T14:59:58Z", "2026-12-27T15:00:00Z"),
    ] {
        let app = TestApp::with(turning_at(hour)).await;
        app.set_time(last_moment);
        let ada = app.user("Ada").await;
        let sunday = ada.start(daily("mastermind")).await;
        assert_has(
            &sunday.win_in(1000).await,
            json!({"date": "2026-12-27", "next_daily_at": turn}),
        );
        ada.win(mastermind(), 500).await;
        sunday.replay().await.refused(401, "missing_key");
        let ranking = app.get("/v1/rankings/daily-mastermind").await.ok();
        assert_has(&ranking, json!({"period": "2026-12-27", "next_daily_at": turn}));

        app.set_time(turn);
        sunday.replay().await.ok();
        ada.win(mastermind(), 700).await;
        assert_eq!(ada.win(daily("mastermind"), 1000).await["date"], "2026-12-28");
        for (period, ms) in
            [("2026-12-27", 500), ("2026-W52", 500), ("2026-12-28", 700), ("2026-W53", 700)]
        {
            let best = standings(&app, &format!("mastermind-standard?period={period}")).await;
            assert_eq!(best, json!([["Ada", ms]]), "{period}");
        }
        assert_eq!(ada.get("/v1/me").await.ok()["streaks"][1]["current"], 2);
        let days = json!([{"date": "2026-12-27", "wins": 2}, {"date": "2026-12-28", "wins": 2}]);
        assert_has(&admin_get(&app, "/stats?days=2").await["days"], days);
    }
}

#[tokio::test(start_paused = true)]
async fn moving_it_either_way_loses_no_game_point_or_streak_day() {
    for (from, to) in [("0", "12"), ("13", "12"), ("12", "13"), ("12", "0")] {
        let app = TestApp::with(turning_at(from)).await;
        app.set_time("2026-12-25T01:00:00Z");
        let ada = app.user("Ada").await;
        for _ in 0..3 {
            ada.win(daily("mastermind"), 1000).await;
            ada.win(mastermind(), 1000).await;
            app.advance_days(1);
        }
        ada.win(daily("mastermind"), 1000).await;
        let under_way = ada.start(daily("fifteen")).await;
        let before = ada.get("/v1/me/export").await.ok();

        let app = app.redeployed(turning_at(to));
        let ada = app.user_with_key("Ada", &ada.key);
        let unchanged = async || {
            let export = ada.get("/v1/me/export").await.ok();
            for part in ["points", "streaks", "stats", "rankings", "fair_rankings"] {
                assert_eq!(export[part], before[part], "{part}, from {from} to {to}");
            }
        };
        unchanged().await;
        // A rebuild counts each win for the day that it was given then.
        ban(&ada, true).await.ok();
        ban(&ada, false).await.ok();
        unchanged().await;

        let won = ada.game(&under_way.key).win_in(60_000).await;
        assert_has(&won, json!({"ranked": true, "date": under_way.first["date"]}));
        ada.win(mastermind(), 1000).await;
        let mut by_day = 0;
        for day in 24..=28 {
            let top = standings(&app, &format!("points?period=2026-12-{day}")).await;
            by_day += top[0][1].as_u64().unwrap_or(0);
        }
        assert_eq!(by_day, ada.points().await, "from {from} to {to}");
    }
}
