// What the owner calls this site.

export const SITE_NAME =
  document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "";
