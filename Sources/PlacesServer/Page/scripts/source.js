// Where the page gets its data: from a server, or from the files of a site. types.d.ts has the interface.

import { serverSource } from "./server-source.js";
import { SiteSource } from "./site/site-source.js";

const siteData = document.querySelector("meta[name=placesdb-site]")?.getAttribute("content");

/** @type {Source} */
export const source = siteData ? new SiteSource(siteData) : serverSource;
