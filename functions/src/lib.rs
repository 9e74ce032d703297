//! What every Lambda binary runs.
//!
//! [`run`] is neither generic nor async, so it is compiled once and each binary only links it.

#![warn(missing_docs)]

mod event;
mod settings;
mod trust;

use std::process::ExitCode;
use std::sync::Arc;

use aws_config::BehaviorVersion;
use aws_smithy_http_client::tls::Provider;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use lambda_http::request::LambdaRequest;
use lambda_http::{Adapter, Error, LambdaEvent, lambda_runtime, service_fn};
use puzzlebox_api::routes::Function;
use puzzlebox_dynamo::DynamoStore;
use puzzlebox_service::{Service, SystemClock};
use tower::Service as _;
use tracing::{Instrument, Level};

use self::settings::Settings;

/// Serves a function's routes until Lambda stops the process. Settings come from the environment.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     puzzlebox_functions::run(puzzlebox_api::routes::click())
/// }
/// ```
pub fn run(function: Function) -> ExitCode {
    trust::read_roots_from_one_file();
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_span_list(false)
        .with_max_level(Level::INFO)
        .init();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.map_err(Error::from).and_then(|runtime| runtime.block_on(serve(function))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!(cause = error.to_string(), "the function cannot run");
            ExitCode::FAILURE
        }
    }
}

async fn serve(function: Function) -> Result<(), Error> {
    let settings = Settings::from_environment()?;
    let tls = Provider::Rustls(CryptoMode::Ring);
    let https = aws_smithy_http_client::Builder::new().tls_provider(tls).build_https();
    let aws = aws_config::defaults(BehaviorVersion::latest()).http_client(https).load().await;
    let mut config = aws_sdk_dynamodb::config::Builder::from(&aws);
    if let Some(endpoint) = settings.endpoint {
        config = config.endpoint_url(endpoint);
    }
    let store = Arc::new(DynamoStore::new(config, settings.tables));
    let service = Service::new(store, Arc::new(SystemClock), settings.quotas);

    let mut http = Adapter::from(puzzlebox_api::router(vec![function], service, settings.practice));
    lambda_runtime::run(service_fn(move |mut invocation: LambdaEvent<LambdaRequest>| {
        event::normalise(&mut invocation.payload);
        let request = tracing::info_span!(
            "request",
            requestId = invocation.context.request_id,
            gatewayRequestId = event::gateway_request_id(&invocation.payload),
        );
        http.call(invocation).instrument(request)
    }))
    .await
}
