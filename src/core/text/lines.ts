/** The byte that ends a line of a journal, a transcript or a stream of messages. */
export const LF = 10;

/** A text's lines, whether it was saved with LF, CRLF or CR. */
export const textLines = (text: string): string[] => text.split(/\r\n?|\n/);
