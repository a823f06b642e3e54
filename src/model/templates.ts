export type TemplateHelpers = Readonly<Record<string, (...args: never[]) => unknown>>;

/** Handlebars in strict mode, with nothing escaped. */
export interface Templates {
  /** Renders `templates/NAME.hbs`. */
  render(name: string, context: object, helpers?: TemplateHelpers): string;
  renderText(text: string, context: object, helpers?: TemplateHelpers): string;
}
