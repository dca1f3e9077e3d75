export const operationsCodes = { conflict: 409 } as const;
