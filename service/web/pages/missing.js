import { ApiError } from "../shell/api.js";
import { page } from "../shell/page.js";

page("Nothing here", () => {
  throw new ApiError({ status: 404, detail: "There is no page at this address. Was the link cut short?" });
});
