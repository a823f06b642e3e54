import { styleText } from 'node:util';

export type ApplyStyle = (text: string) => string;

/** The caller decides whether to use colour, since a report is rendered before its stream is known. */
export const createStyle =
  (format: Parameters<typeof styleText>[0], color: boolean): ApplyStyle =>
  (text) =>
    color ? styleText(format, text, { validateStream: false }) : text;
