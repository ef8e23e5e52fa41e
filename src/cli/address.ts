/** A browser keeps a database per origin, so every way of serving the studio uses this one address. */
export const STUDIO_HOST = '127.0.0.1';
export const STUDIO_PORT = 4750;
