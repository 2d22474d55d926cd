//! `live-v1`: parses each request once, and calls the seat's method for it.

use async_trait::async_trait;
use easel_error::{Code, Error};
use easel_live::{
    Call, Editor, Look, Method, Params, Picture, Reply,
    protocol::{
        Apply, DocumentGuard, EXPORT, ExportArgument, NoArguments, Query, Wait, Waited, parse,
    },
};
use serde_json::Value;

use crate::{AgentSeat, Result, plan::Transaction};

#[async_trait]
impl Editor for AgentSeat {
    async fn request(&self, method: Method, mut params: Params, call: &Call) -> Result<Reply> {
        if DocumentGuard::names_another(&params, self.document_id()) {
            let message = format!("This invitation is for the document {}.", self.document_id());
            return Err(Error::new(Code::WrongDocument, message).at("/documentId"));
        }
        params.shift_remove(DocumentGuard::KEY);
        Ok(match method {
            Method::Hello => Reply::Greeting(self.hello(parse(params)?, call.way)?.into()),
            Method::Get => {
                let ExportArgument { export } =
                    parse(params.shift_remove_entry(EXPORT).into_iter().collect())?;
                let query: Query = parse(params)?;
                let rows = match export {
                    Some(mut request) => {
                        request.artboard_id = request.artboard_id.or(query.artboard_id);
                        self.export(request, call.way).await?
                    }
                    None => self.get(query, call.way).await?,
                };
                Reply::Rows(rows.into())
            }
            Method::Find => Reply::Rows(self.find(parse(params)?).await?.into()),
            Method::Context => {
                let NoArguments {} = parse(params)?;
                Reply::Context(self.context(call.way).await?.into())
            }
            Method::Apply => {
                let (transaction, params) = transaction_of(params);
                let apply = Apply::parse(params).await?;
                Reply::Applied(self.apply(apply, transaction, call).await?.into())
            }
            Method::Look => {
                let NoArguments {} = parse(params)?;
                Reply::Svg(self.svg().await?.into())
            }
            Method::Undo => {
                let NoArguments {} = parse(params)?;
                Reply::Undone(self.undo(call).await?.into())
            }
            Method::Feedback => {
                let wait = parse::<Wait>(params)?.duration();
                Reply::Waited(Waited(self.wait_for_feedback(wait).await))
            }
        })
    }

    async fn look(&self, look: &Look, _: &Call) -> Result<Picture> {
        self.picture(look).await
    }
}

/// The edit's transaction, and its parameters back. A retry is known by the parameters as they were sent.
fn transaction_of(params: Params) -> (Option<Transaction>, Params) {
    let mut sent = Value::Object(params);
    let id = sent["transactionId"].as_str();
    let transaction = id.map(|id| Transaction::new(format!("edit:{id}"), &sent));
    (transaction, sent.as_object_mut().map(std::mem::take).unwrap_or_default())
}
