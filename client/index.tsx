// The browser half: wires each piece to its seam in the host's web client.
export const inject = ['slots']

export function apply(): void {}
