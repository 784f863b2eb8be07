// Unpacks the usual letters before the page is first drawn. A browser would draw it in another font, and then move it.
if (document.fonts) {
  for (const font of ['1em "Tanteo Sans"', 'bold 1em "Tanteo Sans"', 'bold 1em "Tanteo Serif"']) document.fonts.load(font);
}
