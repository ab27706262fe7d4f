#include "api/assets.hpp"
#include "api/routes.hpp"

namespace seckill::api {

void add_openapi_route(Router& router) {
  const auto document =
      std::make_shared<const std::string>(std::ranges::find(assets(), "openapi.yaml", &Asset::path)->bytes);
  router.get("/openapi.yaml", Role::anyone, [document](Call& call) {
    call.responder.send({.content_type = "application/yaml", .cache_control = "no-cache", .shared_body = document});
  });
}

}  // namespace seckill::api
