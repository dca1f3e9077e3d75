export const operationsCodes = {} as const;
