// Swagger UI, without the badge that would send the API's address to a validation service.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null });
