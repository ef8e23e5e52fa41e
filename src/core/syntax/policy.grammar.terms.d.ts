// The generator exports each term's number under its name, with `_` before a name that JavaScript reserves.
export const end: number;
