// The whole numbers from `first` to `last`, both included.
export function range(first, last) {
  return Array.from({ length: last - first }, (_, index) => first + index)
}
