// With no validator, the page contacts nothing but this service.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#spec", deepLinking: true, validatorUrl: null });
