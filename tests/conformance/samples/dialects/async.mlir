%x = builtin.unrealized_conversion_cast to f32
%token, %value = async.execute -> !async.value<f32> {
  async.yield %x : f32
}
async.await %token : !async.token
%y = async.await %value : !async.value<f32>
