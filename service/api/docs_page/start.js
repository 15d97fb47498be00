const service = new URL(".", location.href).href.replace(/\/$/, "");

// The spec names a default address, for client generators. "Try it out" must go to this service.
const servedHere = () => ({
  statePlugins: {
    spec: {
      wrapActions: {
        updateJsonSpec: (update) => (spec) => update({ ...spec, servers: [{ url: service }] }),
      },
    },
  },
});

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#spec",
  deepLinking: true,
  plugins: [servedHere],
  // With no validator, the page contacts nothing but this service.
  validatorUrl: null,
});
