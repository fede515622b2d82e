/** As a browser would read it, which turns a look-alike host into punycode. */
export function shownUrl(url: string): string {
  return URL.parse(url)?.href ?? url;
}
