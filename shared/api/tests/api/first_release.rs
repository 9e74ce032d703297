//! Accounts as the first release stored them.

use puzzlebox_service::model::{Name, UserKey};

use crate::support::*;

/// A player who has not played, with any name that the release took.
pub fn old_user(app: &TestApp, name: &str) -> User {
    let (key, id) = (uuid::Uuid::new_v4().to_string(), uuid::Uuid::new_v4().simple().to_string());
    let item = |key: String| json!({"UserKey": {"S": key}, "f": {"N": "1"}, "i": {"S": id}, "n": {"S": name}});
    app.put_item("Users", &item(format!("name#{}", Name::from_stored(name.into()).folded().0)));
    let mut account = item(format!("key#{}", UserKey::parse(&key).unwrap().digest().0));
    let zero = json!({"N": "0"});
    (account["c"], account["v"]) = (zero.clone(), zero.clone());
    account["q"] = json!({"L": [zero, zero, zero]});
    for map in ["t", "d", "s"] {
        account[map] = json!({"M": {}});
    }
    app.put_item("Users", &account);
    app.user_with_key(name, &key)
}

/// Takes away all that the release did not store. Each account must have one key.
pub fn turn_back(app: &TestApp) {
    let users = app.items("Users");
    let of_type =
        |prefix| users.iter().filter(move |it| text(&it["UserKey"]["S"]).starts_with(prefix));
    for key in of_type("key#") {
        let mut account = of_type("user#").find(|it| it["i"] == key["i"]).unwrap().clone();
        account
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["k", "m", "b", "a"].contains(&name.as_str()));
        account["s"]["M"].as_object_mut().unwrap().retain(|table, _| !table.starts_with("fair:"));
        account["UserKey"] = key["UserKey"].clone();
        app.put_item("Users", &account);
    }
    for item in of_type("user#").chain(of_type("alike#")) {
        let removal = json!({"TableName": "Users", "Key": {"UserKey": item["UserKey"]}});
        app.proxy.direct("DeleteItem", &removal);
    }
    for mut row in app.items("Scores") {
        if ["score#fair:", "review#"].iter().any(|new| text(&row["Row"]["S"]).starts_with(new)) {
            let key = json!({"Owner": row["Owner"], "Row": row["Row"]});
            app.proxy.direct("DeleteItem", &json!({"TableName": "Scores", "Key": key}));
        } else {
            row.as_object_mut().unwrap().retain(|name, _| name != "k" && name != "w");
            app.put_item("Scores", &row);
        }
    }
    for mut game in app.items("Games") {
        game.as_object_mut().unwrap().remove("j");
        app.put_item("Games", &game);
    }
}

/// How many accounts still lie under their key.
pub fn unconverted(app: &TestApp) -> usize {
    let is_old = |it: &&Value| text(&it["UserKey"]["S"]).starts_with("key#") && it["f"]["N"] == "1";
    app.items("Users").iter().filter(is_old).count()
}
