// This page's seat, and its requests.

import { call } from "../secrets.js";

export const link = location.hash.slice(1);
export const ask = (path, options) => call(link, path, options);
