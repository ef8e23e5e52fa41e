/** A quick look for the previous coding recipe, which loads neither recipe. `withNewRecipe` has the last word. */
export const mayHavePreviousRecipe = (text: string): boolean =>
  text.includes('allow Bash, BashOutput, Read, Write,') && text.includes('because "This may ');
