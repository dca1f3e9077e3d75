import swc from 'next/dist/build/swc/jest-transformer.js';

/** Next's transformer, but for JSON imports, which it writes with `assert`: Node 22 refuses that. */
function createTransformer(options) {
  const transformer = swc.createTransformer(options);
  return {
    process(...args) {
      const result = transformer.process(...args);
      return { ...result, code: result.code.replaceAll(/(\.json["']) assert \{/g, '$1 with {') };
    },
  };
}

const factory = { createTransformer };

export default factory;
