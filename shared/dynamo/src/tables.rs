//! The three tables. template.yaml declares the same ones, and a test compares the two.

use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::types::{
    AttributeDefinition, BillingMode, GlobalSecondaryIndex, KeySchemaElement, KeyType, Projection,
    ProjectionType, ScalarAttributeType, TimeToLiveSpecification, TimeToLiveStatus,
};
use puzzlebox_service::store::StoreError;

use crate::errors::{classify, unusable};

pub(crate) const USER_KEY: &str = "UserKey";
pub(crate) const GAME_KEY: &str = "GameKey";
pub(crate) const OWNER: &str = "Owner";
pub(crate) const ROW: &str = "Row";
pub(crate) const BY_PLACE: &str = "ByPlace";
/// Which sorted list a row is in: a ranking and its period, the review queue, or the log.
pub(crate) const RANKING: &str = "Board";
pub(crate) const PLACE: &str = "Place";
pub(crate) const TTL: &str = "ttl";

/// The names of the three DynamoDB tables. The defaults are `Users`, `Games` and `Scores`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    /// Accounts, and who holds each name.
    pub users: String,
    /// Games, practice games and each day's puzzles.
    pub games: String,
    /// Rankings, and the lists of each user's games.
    pub scores: String,
}

impl Default for Tables {
    fn default() -> Self {
        Self { users: "Users".into(), games: "Games".into(), scores: "Scores".into() }
    }
}

fn key_schema(names: &[&str]) -> Result<Vec<KeySchemaElement>, StoreError> {
    let key =
        |(name, role)| KeySchemaElement::builder().attribute_name(name).key_type(role).build();
    let keys = names.iter().copied().zip([KeyType::Hash, KeyType::Range]);
    keys.map(key).collect::<Result<_, _>>().map_err(unusable)
}

impl Tables {
    pub(crate) async fn create(&self, client: &Client) -> Result<(), StoreError> {
        create_table(client, &self.users, &[USER_KEY], &[]).await?;
        create_table(client, &self.games, &[GAME_KEY], &[]).await?;
        create_table(client, &self.scores, &[OWNER, ROW], &[RANKING, PLACE]).await?;
        enable_ttl(client, &self.games).await?;
        enable_ttl(client, &self.scores).await
    }
}

async fn create_table(
    client: &Client,
    name: &str,
    keys: &[&str],
    index_keys: &[&str],
) -> Result<(), StoreError> {
    let mut create = client
        .create_table()
        .table_name(name)
        .billing_mode(BillingMode::PayPerRequest)
        .set_key_schema(Some(key_schema(keys)?));
    for &key in keys.iter().chain(index_keys) {
        let kind = if key == PLACE { ScalarAttributeType::B } else { ScalarAttributeType::S };
        let definition = AttributeDefinition::builder().attribute_name(key).attribute_type(kind);
        create = create.attribute_definitions(definition.build().map_err(unusable)?);
    }
    if !index_keys.is_empty() {
        let index = GlobalSecondaryIndex::builder()
            .index_name(BY_PLACE)
            .set_key_schema(Some(key_schema(index_keys)?))
            .projection(Projection::builder().projection_type(ProjectionType::All).build());
        create = create.global_secondary_indexes(index.build().map_err(unusable)?);
    }
    match create.send().await {
        Err(error)
            if !error.as_service_error().is_some_and(|it| it.is_resource_in_use_exception()) =>
        {
            Err(classify(&error))
        }
        _ => Ok(()),
    }
}

async fn enable_ttl(client: &Client, table: &str) -> Result<(), StoreError> {
    let described = client.describe_time_to_live().table_name(table).send().await;
    let description = described.map_err(|error| classify(&error))?.time_to_live_description;
    if description.and_then(|it| it.time_to_live_status) != Some(TimeToLiveStatus::Disabled) {
        return Ok(());
    }
    let ttl = TimeToLiveSpecification::builder().attribute_name(TTL).enabled(true).build();
    let update = client.update_time_to_live().table_name(table);
    let sent = update.time_to_live_specification(ttl.map_err(unusable)?).send().await;
    sent.map(drop).map_err(|error| classify(&error))
}
