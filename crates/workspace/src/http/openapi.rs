//! What the OpenAPI description says about every route, so that no route has to repeat it.

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, SecurityScheme};
use utoipa::openapi::{Content, Object, OpenApi, Ref, RefOr, Required, ResponseBuilder, Type};

use super::ErrorBody;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Easel", description = "The REST routes of an Easel server."),
    components(schemas(ErrorBody)),
    security(("signIn" = [])),
)]
struct Preamble;

/// Adds the sign-in cookie, the error body and each path's undeclared parameters to `routes`.
pub(crate) fn complete(routes: OpenApi) -> OpenApi {
    let mut api = <Preamble as utoipa::OpenApi>::openapi().merge_from(routes);
    api.info.license = None;
    let cookie = ApiKey::Cookie(ApiKeyValue::new(crate::auth::SIGN_IN_COOKIE));
    let components = api.components.get_or_insert_default();
    components.add_security_scheme("signIn", SecurityScheme::ApiKey(cookie));
    for (path, operation) in operations(&mut api) {
        add_path_parameters(path, operation);
        add_error_response(operation);
    }
    api
}

/// Keeps operation ids unique when the same routes are mounted twice.
pub(crate) fn suffix_operation_ids(api: &mut OpenApi, suffix: &str) {
    for (_, operation) in operations(api) {
        operation.operation_id.get_or_insert_default().push_str(suffix);
    }
}

fn operations(api: &mut OpenApi) -> impl Iterator<Item = (&str, &mut Operation)> {
    api.paths.paths.iter_mut().flat_map(|(path, item)| {
        let methods =
            [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
        methods.into_iter().flatten().map(move |operation| (path.as_str(), operation))
    })
}

fn add_path_parameters(path: &str, operation: &mut Operation) {
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let declared = operation.parameters.get_or_insert_default();
        if !declared.iter().any(|parameter| matches!(parameter, RefOr::T(it) if it.name == name)) {
            let parameter = ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Path)
                .required(Required::True)
                .schema(Some(Object::with_type(Type::String)));
            declared.push(RefOr::T(parameter.build()));
        }
    }
}

fn add_error_response(operation: &mut Operation) {
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content("application/json", Content::new(Some(Ref::from_schema_name("ErrorBody"))));
    operation.responses.responses.insert("default".into(), refusal.build().into());
}
