// @ts-expect-error The package has no types.
import swagger from "swagger-ui-dist/swagger-ui-bundle.js";
import { addBar } from "../shared/bar";

addBar();
swagger({ url: "/openapi.json", dom_id: "#reference", validatorUrl: null });
