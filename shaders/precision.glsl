// The best that a fragment shader has. A script's vertex shader takes the same, since a uniform that both declare must
// have one precision.

#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
precision highp int;
precision highp sampler2D;
#elif defined(GL_ES)
precision mediump float;
precision mediump int;
#endif
