// A title as it would appear in a URL.
export function slug(title) {
  return title.trim().toLowerCase().replace(' ', '-')
}
