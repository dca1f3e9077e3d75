/** The one place that names the company. Catalogues refer to it as `{company}`. */
export const company = { name: 'Terrasift' } as const;
