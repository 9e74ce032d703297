//! An HTTP client for the AWS SDK that calls a function.

use std::sync::Arc;
use std::{fmt, io};

use aws_sdk_dynamodb::config::Builder;
use aws_smithy_runtime_api::client::http::{
    HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn,
};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use aws_smithy_runtime_api::client::result::ConnectorError;
use aws_smithy_runtime_api::http::StatusCode;

/// One request in DynamoDB's JSON protocol.
#[derive(Clone, Debug)]
pub struct Call {
    /// Such as `PutItem`.
    pub operation: String,
    /// The request's JSON.
    pub body: Vec<u8>,
}

impl Call {
    /// `target` is the `X-Amz-Target` header, such as `DynamoDB_20120810.Query`.
    pub fn from_http(target: &str, body: Vec<u8>) -> Self {
        Self { operation: target.rsplit('.').next().unwrap_or_default().to_owned(), body }
    }
}

/// The answer to a [`Call`].
#[derive(Clone, Debug)]
pub struct Reply {
    /// Its HTTP status.
    pub status: u16,
    /// Its JSON.
    pub body: Vec<u8>,
}

/// SDK settings whose every call goes to `answer`. An error stands for a broken connection.
pub fn through<F, Answer>(answer: F) -> Builder
where
    F: Fn(Call) -> Answer + Send + Sync + 'static,
    Answer: Future<Output = io::Result<Reply>> + Send + 'static,
{
    let connector = SharedHttpConnector::new(Connector(Arc::new(answer)));
    // Nothing checks a signature here, so none is made.
    crate::without_credentials("http://127.0.0.1")
        .allow_no_auth()
        .http_client(http_client_fn(move |_, _| connector.clone()))
}

struct Connector<F>(Arc<F>);

impl<F> fmt::Debug for Connector<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Connector")
    }
}

impl<F, Answer> HttpConnector for Connector<F>
where
    F: Fn(Call) -> Answer + Send + Sync + 'static,
    Answer: Future<Output = io::Result<Reply>> + Send + 'static,
{
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let target = request.headers().get("x-amz-target").unwrap_or_default();
        let body = request.body().bytes().unwrap_or_default().to_vec();
        let answer = (self.0)(Call::from_http(target, body));
        HttpConnectorFuture::new(async move {
            let reply = answer.await.map_err(|error| ConnectorError::io(error.into()))?;
            let status = StatusCode::try_from(reply.status);
            let status = status.map_err(|error| ConnectorError::other(error.into(), None))?;
            Ok(HttpResponse::new(status, reply.body.into()))
        })
    }
}
